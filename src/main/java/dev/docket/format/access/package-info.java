/** Reads the files that say who may call a server. */
@NullMarked
package dev.docket.format.access;

import org.jspecify.annotations.NullMarked;

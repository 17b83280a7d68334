/** Reads snapshots, policies and the other documents into the model. */
@NullMarked
package dev.docket.format;

import org.jspecify.annotations.NullMarked;

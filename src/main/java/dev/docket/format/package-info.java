/** Reads snapshots and policy documents as people write them, and writes answers. */
@NullMarked
package dev.docket.format;

import org.jspecify.annotations.NullMarked;

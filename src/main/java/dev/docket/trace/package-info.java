/** Reads the nodes and jobs of a trace, from plain CSV and from the formats that clusters publish. */
@NullMarked
package dev.docket.trace;

import org.jspecify.annotations.NullMarked;

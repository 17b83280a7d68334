/** Writes answers, explanations and snapshots as JSON, and as tables for people. */
@NullMarked
package dev.docket.output;

import org.jspecify.annotations.NullMarked;

/** Runs Drools and the Java compiler, guards what they make, and traces their complaints back to the DRL. */
@NullMarked
package dev.docket.engine.compile;

import org.jspecify.annotations.NullMarked;

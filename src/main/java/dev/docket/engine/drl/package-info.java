/** Reads DRL just far enough to say where things are. Drools remains the judge of what is valid. */
@NullMarked
package dev.docket.engine.drl;

import org.jspecify.annotations.NullMarked;

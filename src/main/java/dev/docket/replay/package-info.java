/** Replays a trace through the scheduling round on a virtual clock, and reports what came of it. */
@NullMarked
package dev.docket.replay;

import org.jspecify.annotations.NullMarked;

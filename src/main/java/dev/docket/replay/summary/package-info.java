/** The figures of a replay, and how those of several replays differ. */
@NullMarked
package dev.docket.replay.summary;

import org.jspecify.annotations.NullMarked;

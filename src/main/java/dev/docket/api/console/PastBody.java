package dev.docket.api.console;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A group as it was, for the console alone.
 *
 * @param beforeDecisions whether the overview is what the round found, and not what it left
 * @param rulesKept false if the overview is by the live rules, since those of that time cannot be had
 */
public record PastBody(boolean beforeDecisions, boolean rulesKept, Rounds rounds, OverviewBody overview) {
    /** A round in which something has changed. It has logged so many entries, and the log then ended at {@code lastSeq}. */
    public record Round(Instant time, long entries, long lastSeq) {}

    /** Each is null if the history has none. {@code shown} is the last round up to the time that was asked for. */
    public record Rounds(
            @Nullable Round previous,
            @Nullable Round shown,
            @Nullable Round next) {}
}

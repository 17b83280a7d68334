package dev.docket.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What happens to one job.
 *
 * @param by the preemptor of an evicted job, or the holder of a held one
 * @param prioritySource a word for where the priority came from, such as "tag", if the rule gave one
 * @param placements where the job starts, or the place that is reserved for it while it waits; else empty
 * @param reason null if the job starts
 * @param rules the rules behind the decision, the most telling one first
 */
public record Decision(
        String job,
        Action action,
        @Nullable String by,
        int priority,
        @Nullable String prioritySource,
        List<Placement> placements,
        @Nullable Reason reason,
        List<String> rules) {

    /** What the client is to do. */
    public enum Action {
        PREEMPT,
        START,
        WAIT,
        REJECT;

        private final String word = name().toLowerCase(Locale.ROOT);

        /** As answers and tests spell it. */
        public String word() {
            return word;
        }
    }
}

package dev.docket.api.console;

import dev.docket.api.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group over time, for the console alone. A series has one value for each interval, which is the mean over that
 * interval unless it says otherwise. Amounts are devices, cores or bytes, and waits are seconds.
 *
 * @param edges in milliseconds; each interval lasts from one to the next
 * @param tenant null for the whole group
 * @param moreTeams how many are left out, as they have used least
 */
public record TrendsBody(
        Coverage coverage,
        List<Long> edges,
        long stepSeconds,
        @Nullable String tenant,
        String resource,
        List<String> resources,
        Allocation allocation,
        Waits waits,
        List<Team> teams,
        int moreTeams) {
    static final String SERIES = "items: {type: [number, 'null']}";

    /** Why the series begin when they do. */
    public enum Start {
        AS_ASKED,
        /** The history begins there. */
        OLDEST_KEPT,
        /** The server has not read the earlier history yet, and reads more with each request. */
        STILL_READING,
        /** The server lacks the memory for the earlier history. */
        MEMORY
    }

    /** {@code keep} is the group's {@code keep.history}. */
    public record Coverage(Start start, String keep) {}

    /** {@code total} and {@code usable} are null while some node states no limit. */
    public record Allocation(
            @Doc(schema = SERIES) List<@Nullable Double> total,
            @Doc(schema = SERIES) List<@Nullable Double> usable,
            @Doc(schema = SERIES) List<@Nullable Double> held) {}

    /**
     * The queue, and the waits that have ended with a start.
     *
     * @param longestWaiting the greatest age that a job in the queue has reached
     */
    public record Waits(
            @Doc(schema = SERIES) List<@Nullable Double> waiting,
            @Doc(schema = SERIES) List<@Nullable Double> mostWaiting,
            @Doc(schema = SERIES) List<@Nullable Double> longestWaiting,
            List<Starts> starts,
            Starts allStarts) {}

    /** How many runs have begun, and how long their jobs had waited. */
    public record Starts(
            int count,
            @Nullable Double median,
            @Nullable Double p95,
            @Nullable Double longest) {}

    /**
     * A quota, or a tenant that has none.
     *
     * @param name empty for the jobs without a tenant, where there are no quotas
     * @param quota null if the policy at the end of the span has none of this name
     * @param byWeight its part of what is usable, if that were divided by the quotas' weights
     */
    public record Team(
            String name,
            @Nullable Quota quota,
            @Doc(schema = SERIES) List<@Nullable Double> held,
            @Doc(schema = SERIES) List<@Nullable Double> guaranteed,
            @Doc(schema = SERIES) List<@Nullable Double> byWeight,
            @Doc(schema = SERIES) List<@Nullable Double> max) {}

    /** {@code guaranteedIn} names all the resources of its guarantee. */
    public record Quota(@Nullable String parent, boolean hasChildren, double weight, List<String> guaranteedIn) {}
}

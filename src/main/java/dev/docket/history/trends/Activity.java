package dev.docket.history.trends;

import dev.docket.history.Checkpoint;
import dev.docket.history.Commit;
import dev.docket.model.Dimension;
import dev.docket.model.QuotaSpec;
import dev.docket.schedule.Scheduler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What plots need of one segment of a group's history. It is small and quick to sum, whereas the segment is slow to read.
 * Times are in milliseconds, and amounts in the units of {@link Dimension}.
 */
public final class Activity {
    /** Stands for the tenant of the jobs that have none. */
    static final String NO_TENANT = "";

    enum Measure {
        TOTAL,
        /** The part of the total that is healthy and not cordoned. */
        USABLE,
        /** How many nodes state no limit. */
        UNLIMITED,
        HELD,
        WAITING,
        /** When the job that has waited longest joined the queue. */
        QUEUED_SINCE
    }

    /** {@code tenant} is null for the whole group. */
    record Key(
            Measure measure,
            @Nullable Dimension dimension,
            @Nullable String tenant) {}

    /** A run has begun. */
    record Start(long at, long waited, String tenant) {}

    /** The part of an activity that lies between two times. */
    public record Stretch(Activity activity, long from, long to) {
        void each(Key key, Steps.Piece piece) {
            Steps steps = activity.steps.get(key);
            if (steps != null) {
                steps.between(from, to, piece);
            }
        }
    }

    final Map<Key, Steps> steps = new HashMap<>();
    final List<Start> starts = new ArrayList<>();
    final NavigableMap<Long, List<QuotaSpec>> quotas = new TreeMap<>();

    Activity() {}

    /** {@code rules} say how large virtual devices are. */
    public static Activity of(Checkpoint start, List<Commit> commits, Scheduler rules) {
        return new ActivityReader(start, rules).read(commits);
    }

    /** A rough measure of the memory that it takes. */
    public long bytes() {
        return steps.values().stream()
                        .mapToLong(each -> 150 + 16L * each.capacity())
                        .sum()
                + 40L * starts.size()
                + quotas.values().stream().mapToLong(each -> 500L * each.size()).sum();
    }

    Steps stepsOf(Measure measure, @Nullable Dimension dimension, @Nullable String tenant) {
        return steps.computeIfAbsent(new Key(measure, dimension, tenant), unused -> new Steps());
    }
}

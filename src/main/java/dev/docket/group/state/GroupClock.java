package dev.docket.group.state;

import dev.docket.model.Instants;
import dev.docket.model.JobSpec;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A group's time. It is whole milliseconds, and goes back only when it is further ahead than servers' clocks differ. */
public final class GroupClock {
    private static final Duration MOST_SKEW = Duration.ofMinutes(5);

    private GroupClock() {}

    /** So that what falls due at this time has done so. */
    public static Instant roundedUp(Instant time) {
        return time.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
    }

    public static Instant now(InstantSource clock, Group group) {
        Instant now = Instant.ofEpochMilli(clock.millis());
        return now.isBefore(group.row.changedAt) && !isAhead(group.row.changedAt, now) ? group.row.changedAt : now;
    }

    /** The jobs whose grace period has ended, in an order that every server agrees on. */
    public static List<JobRecord> pastTheirGrace(Group group, Instant now) {
        return group.stopping.stream()
                .filter(job -> !now.isBefore(Objects.requireNonNull(job.stopBy)))
                .sorted(Comparator.comparing((JobRecord job) -> Objects.requireNonNull(job.stopBy))
                        .thenComparingLong(job -> job.snapshotPosition))
                .toList();
    }

    /** Whether a group that last changed at that time did so by a clock that was wrong. */
    public static boolean isAhead(Instant changedAt, Instant now) {
        return changedAt.isAfter(now.plus(MOST_SKEW));
    }

    /**
     * Brings a group that is ahead back to the transaction's time. Later times are cut off and not shifted, since those from
     * before the clock went wrong are right, and since doing it twice then does no more than doing it once.
     */
    public static void rewind(GroupTransaction transaction) {
        Group group = transaction.group();
        Instant now = transaction.now();
        // A time that is later still is one that an admin has given.
        UnaryOperator<Instant> cut = time -> time.isAfter(now) && !time.isAfter(group.row.changedAt) ? now : time;
        Instant endOfGrace = new JobTransitions(transaction).endOfGrace();
        for (JobRecord job : List.copyOf(group.jobs.values())) {
            JobSpec spec = withTimes(job.spec, cut);
            Instant stopBy = job.stopBy == null ? null : Instants.earlier(endOfGrace, job.stopBy);
            if (!spec.equals(job.spec) || !Objects.equals(stopBy, job.stopBy)) {
                group.change(job, changed -> {
                    changed.spec = spec;
                    changed.stopBy = stopBy;
                });
            }
        }
        group.usage.log.rewind(now);
        group.session.outdated();
        // Other servers cannot catch up with usage that has shrunk.
        group.unsaved.removal = true;
        group.unsaved.any = true;
    }

    private static JobSpec withTimes(JobSpec job, UnaryOperator<Instant> change) {
        JobSpec.Running running = job.running();
        return job.toBuilder()
                .submittedAt(change.apply(job.submittedAt()))
                .queuedAt(change.apply(job.queuedAt()))
                .running(
                        running == null
                                ? null
                                : new JobSpec.Running(
                                        change.apply(running.since()),
                                        running.placements(),
                                        running.stoppingFor(),
                                        running.stoppingTo()))
                .build();
    }
}

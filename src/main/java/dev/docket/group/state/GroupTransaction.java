package dev.docket.group.state;

import dev.docket.api.LeftOut;
import dev.docket.format.GroupBodies;
import dev.docket.history.Change;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Past;
import dev.docket.model.Printable;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import dev.docket.store.EndedRow;
import dev.docket.store.GroupRow;
import dev.docket.store.GroupTables;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a call finds when its turn comes: the group up to date, one time and one revision of the rules.
 *
 * @param now never before the group's last change, whichever server's clock made that
 */
public record GroupTransaction(Group group, GroupTables tables, Scheduler scheduler, Instant now) {
    private static final int LATEST_ENDED = 1_000;

    /** Of the ended jobs, it has those that an unended job comes after. */
    public Snapshot snapshot() {
        return group.snapshot(now, past(group.awaited.ended().values().stream()));
    }

    /** Also with the jobs that have ended last, so that a reader of the snapshot can add jobs that come after them. */
    public Snapshot snapshotToExport() {
        GroupRow row = group.row;
        long after = Math.max(row.droppedEnded, row.lastEnded - LATEST_ENDED);
        return group.snapshot(
                now,
                past(Stream.concat(
                                group.awaited.ended().values().stream(),
                                tables.endedBetween(after, row.lastEnded).stream())
                        .sorted(Comparator.comparingLong(EndedRow::place))));
    }

    /** The group's usage, and the outcomes that these jobs await. */
    public Past pastOf(List<JobSpec> jobs) {
        return past(awaitedBy(jobs));
    }

    public GroupBodies.Context context() {
        return group.context(id -> group.jobs.containsKey(id) || endOf(id).isPresent());
    }

    /** Takes a new job in, and has it saved. */
    public void add(JobRecord job, JobSpec withoutDefaults) {
        group.add(job);
        group.awaited.lookUp(this::endOf);
        group.record(() -> new Change.Submitted(
                StoredForm.JOB.write(job.spec),
                withoutDefaults.equals(job.spec) ? null : StoredForm.JOB.write(withoutDefaults),
                LeftOut.ifEqual(outcomes(awaitedBy(List.of(job.spec))), Map.of())));
        if (job.spec.running() != null) {
            group.usage.backdate(job.spec, now);
        }
    }

    /** Ended jobs too, for as long as they are kept. */
    public Optional<JobRecord> findJob(String id) {
        group.requireExists();
        return Optional.ofNullable(group.jobs.get(id))
                .or(() -> Optional.ofNullable(group.unsaved.jobs.get(id)))
                .or(() -> GroupBodies.faultOfName(id).isPresent()
                        ? Optional.empty()
                        : tables.job(id).map(JobRecord::of));
    }

    public JobRecord job(String id) {
        return findJob(id).orElseThrow(() -> missing("job", id));
    }

    /** For a caller who sees only some tenants. Any other job is answered like one that does not exist. */
    public JobRecord job(String id, Predicate<@Nullable String> seesTenant) {
        return findJob(id).filter(job -> seesTenant.test(job.spec.tenant())).orElseThrow(() -> missing("job", id));
    }

    public NodeSpec node(String name) {
        group.requireExists();
        return Optional.ofNullable(group.nodes.get(name)).orElseThrow(() -> missing("node", name));
    }

    /** Empty unless the job has ended and is still kept. */
    Optional<EndedRow> endOf(String id) {
        JobRecord known = group.jobs.getOrDefault(id, group.unsaved.jobs.get(id));
        if (known != null) {
            return known.end();
        }
        return group.awaited
                .endOf(id)
                .or(() -> GroupBodies.faultOfName(id).isPresent() ? Optional.empty() : tables.ended(id));
    }

    private Stream<EndedRow> awaitedBy(List<JobSpec> jobs) {
        return jobs.stream()
                .flatMap(job -> job.after().stream())
                .map(JobSpec.Dependency::job)
                .distinct()
                .flatMap(id -> endOf(id).stream());
    }

    private Past past(Stream<EndedRow> ended) {
        return new Past(outcomes(ended), group.usage.log.upTo(now));
    }

    static Map<String, JobOutcome> outcomes(Stream<EndedRow> ended) {
        Map<String, JobOutcome> outcomes = new LinkedHashMap<>();
        ended.forEach(job -> outcomes.put(job.id(), job.outcome()));
        return outcomes;
    }

    private Denial missing(String what, String name) {
        return new Denial(
                Denial.Cause.NOT_FOUND, "Group %s has no %s %s.".formatted(group.name, what, Printable.quoted(name)));
    }
}

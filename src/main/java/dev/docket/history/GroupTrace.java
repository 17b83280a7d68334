package dev.docket.history;

import dev.docket.api.HistoryPage;
import dev.docket.format.GroupBodies;
import dev.docket.model.Decision;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.PolicySpec;
import dev.docket.model.Snapshot;
import dev.docket.model.Transition;
import dev.docket.trace.TimeScale;
import dev.docket.trace.Timeline;
import dev.docket.trace.Timeline.Cause;
import dev.docket.trace.Trace;
import dev.docket.trace.TraceJob;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Makes a trace of a group's history. */
public final class GroupTrace implements PastGroup.Listener {

    private final PastGroup group;
    private final List<NodeSpec> nodes;
    private final Timeline.Beginning beginning;
    private final List<Timeline.Step> steps = new ArrayList<>();
    private final TraceArrivals arrivals;

    private final List<Timeline.Event> events = new ArrayList<>();
    private final List<Timeline.Move> decided = new ArrayList<>();
    private PolicySpec policy;
    private long now;

    /** The jobs that the group has at the start arrive with the first step. */
    private GroupTrace(PastGroup group, Instant from) {
        this.group = group;
        Snapshot start = group.snapshot(from);
        nodes = start.nodes();
        policy = start.policy();
        beginning = new Timeline.Beginning(policy, new HashMap<>(start.past().ended()), group.usageAt(from));
        arrivals = new TraceArrivals(beginning.ended(), events::add);
        now = from.toEpochMilli();
        start.jobs().forEach(job -> arrivals.add(job, now, /* isNew= */ false));
    }

    /** {@code pages} is given null for the first page, and then each page's {@code next}. */
    public static Trace read(Function<@Nullable Long, HistoryPage> pages) {
        HistoryPage first = pages.apply(null);
        PastGroup group = new PastGroup(Checkpoint.read(Objects.requireNonNull(first.checkpoint())));
        List<Commit> commits = new ArrayList<>();
        HistoryPage page = first;
        page.commits().forEach(json -> commits.add(Commit.read(json)));
        while (page.next() != null) {
            page = pages.apply(page.next());
            page.commits().forEach(json -> commits.add(Commit.read(json)));
        }
        long[] times = inOrder(commits, page.until());
        int next = 0;
        while (next < times.length && times[next] < first.from().toEpochMilli()) {
            group.apply(commits.get(next++));
        }
        // Nothing happened before the first of the other commits.
        GroupTrace trace =
                new GroupTrace(group, next < times.length ? Instant.ofEpochMilli(times[next]) : page.until());
        for (; next < times.length; next++) {
            trace.follow(commits.get(next), times[next]);
        }
        return trace.endingAt(page.until(), first.warnings());
    }

    /** A clock that was ahead for a while has left times that are later than those after them. */
    private static long[] inOrder(List<Commit> commits, Instant until) {
        long[] times = new long[commits.size()];
        long latest = until.toEpochMilli();
        for (int i = times.length - 1; i >= 0; i--) {
            latest = Math.min(latest, commits.get(i).at());
            times[i] = latest;
        }
        return times;
    }

    @Override
    public void policyPut(PolicySpec put) {
        if (!put.equals(policy)) {
            policy = put;
            events.add(new Timeline.PolicyChange(put));
        }
    }

    @Override
    public void nodePut(String name, @Nullable NodeSpec node) {
        events.add(new Timeline.NodeChange(name, node));
    }

    /** The rules of the replay give the job their own defaults. */
    @Override
    public void submitted(JobSpec job, Change.Submitted change) {
        if (change.awaited() != null) {
            change.awaited().forEach(arrivals::awaited);
        }
        arrivals.add(
                change.withoutDefaults() == null ? job : GroupBodies.storedJob(change.withoutDefaults()),
                now,
                /* isNew= */ true);
    }

    @Override
    public void edited(JobSpec before, JobSpec after) {
        if (!Objects.equals(before.priority(), after.priority())
                || !before.tags().equals(after.tags())) {
            arrivals.edit(after.id(), job -> job.priority(after.priority()).tags(after.tags()));
        }
        if (!Objects.equals(before.timeLimit(), after.timeLimit())) {
            arrivals.edit(after.id(), job -> job.timeLimit(after.timeLimit()));
        }
        if (before.hold() != after.hold()) {
            arrivals.edit(after.id(), job -> job.hold(after.hold()));
        }
    }

    @Override
    public void moved(Transition transition, Change.Step step) {
        Decision decision = transition.decision();
        if (decision != null && decision.action() == Decision.Action.WAIT) {
            return;
        }
        Cause cause = step instanceof Change.Ended
                ? Cause.END
                : step instanceof Change.Stopped
                        ? Cause.STOP
                        : step instanceof Change.Recalled ? Cause.RECALL : Cause.SCHEDULER;
        Timeline.Move move = arrivals.job(step.id()).add(now, cause, transition, step.outcome());
        if (decision == null) {
            events.add(move);
        } else {
            decided.add(move);
        }
    }

    private void follow(Commit commit, long at) {

        now = at;
        group.apply(commit.changes(), commit.time(), this);
        group.apply(commit.decided(), commit.time(), this);
        closeStep(Math.min(at, Objects.requireNonNullElse(commit.dueAt(), at)));
    }

    private void closeStep(long dueAt) {
        steps.add(new Timeline.Step(now, dueAt, List.copyOf(events), List.copyOf(decided)));
        events.clear();
        decided.clear();
    }

    private Trace endingAt(Instant until, List<String> noticed) {
        if (steps.isEmpty()) {
            closeStep(now);
        }
        now = Math.max(now, until.toEpochMilli());
        List<JobSpec> unended = group.snapshot(until).jobs();
        unended.forEach(job -> events.add(
                arrivals.job(job.id()).add(now, Cause.HORIZON, Transition.ended(job), JobOutcome.SUCCEEDED)));
        closeStep(now);

        List<JobRecording> jobs = arrivals.jobs;
        List<OptionalLong> durations = jobs.stream().map(JobRecording::duration).toList();
        long usualDuration = median(durations.stream().flatMapToLong(OptionalLong::stream), 0);
        long usualStopTime = median(jobs.stream().flatMapToLong(JobRecording::stopTimes), Long.MAX_VALUE);
        List<String> warnings = new ArrayList<>(noticed);
        warn(
                warnings,
                unended.stream().filter(job -> job.running() != null).count(),
                "still ran when the history ends; such a job counts as needing no longer than it had run by then");
        warn(
                warnings,
                jobs.stream().filter(JobRecording::isLeftEvicted).count(),
                "never ran again after an eviction; such a job is taken to need all the time until it was cancelled or the history ends");
        warn(
                warnings,
                jobs.stream().filter(JobRecording::wasStoppedByTheRules).count(),
                "had to stop by the rules; under other rules such a job runs no longer than it did");
        warn(
                warnings,
                durations.stream().filter(OptionalLong::isEmpty).count(),
                "never ran; if other rules start such a job, it is taken to need the median time of the others");
        return new Trace(
                nodes,
                jobs.stream()
                        .map(job -> new TraceJob(
                                job.spec,
                                Duration.ofMillis(durations.get(job.position).orElse(usualDuration)),
                                Instant.ofEpochMilli(job.arrivesAt),
                                List.of()))
                        .toList(),
                new TimeScale(true, ZoneOffset.UTC),
                /* prefixesPriorities= */ false,
                warnings,
                new Timeline(
                        beginning,
                        policy,
                        steps,
                        jobs.stream().map(job -> job.life(usualStopTime)).toList()));
    }

    private static void warn(List<String> warnings, long jobs, String what) {
        if (jobs > 0) {
            warnings.add(String.format(Locale.ROOT, "%,d %s %s", jobs, jobs == 1 ? "job" : "jobs", what));
        }
    }

    private static long median(LongStream values, long ofNone) {
        long[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? ofNone : sorted[sorted.length / 2];
    }
}

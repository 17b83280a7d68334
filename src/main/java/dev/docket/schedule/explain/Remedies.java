package dev.docket.schedule.explain;

import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Decision.Action;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.PriorityScale;
import dev.docket.model.Reason;
import dev.docket.model.Snapshot;
import dev.docket.model.Text;
import dev.docket.model.Toleration;
import dev.docket.model.Topology;
import dev.docket.schedule.action.SchedulingContext;
import dev.docket.schedule.diagnose.Figures;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.preempt.VictimSearch;
import dev.docket.schedule.queue.Prospects;
import dev.docket.schedule.queue.QueueAdmission;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.schedule.quota.Caps;
import dev.docket.schedule.quota.Headroom;
import dev.docket.schedule.session.LoadedCluster;
import dev.docket.schedule.session.Round;
import dev.docket.state.JobState;
import dev.docket.state.JobTimes;
import dev.docket.state.SettledPriority;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what would let a waiting job start, by deciding the snapshot again with one thing changed. */
final class Remedies {
    private static final String ONCE_THIS_ENDS = "once this no longer holds: ";
    private static final int MOST_NAMED = 8;
    private static final int MOST_HOLDERS_OUTWAITED = 4;
    private static final Toleration EVERY_TAINT = new Toleration("", null, null);

    /** A round, and what it came to for the job: null if it keeps running. */
    private record Trial(
            SchedulingContext context,
            Answer answer,
            @Nullable Decision last) {
        boolean runs() {
            return last == null
                    || last.action() == Action.START
                    || (!last.placements().isEmpty() && last.action() != Action.PREEMPT);
        }
    }

    private final Snapshot snapshot;
    private final SchedulingContext decided;
    private final JobState job;
    private final List<String> found = new ArrayList<>();

    /** {@code decided} is the context as the real round has left it. */
    Remedies(Snapshot snapshot, SchedulingContext decided, JobState job) {
        this.snapshot = snapshot;
        this.decided = decided;
        this.job = job;
    }

    List<String> find(Answer answer, Decision wait, QueuedJob queued) {
        List<Plan> plans = queued.prospects.plans();
        Reason reason = Objects.requireNonNull(wait.reason());
        if (reason.code().equals(Reason.RULE_FAILED)) {
            return List.of("once the job or the rule has been corrected");
        }
        if (queued.postponement != null) {
            return List.of(ONCE_THIS_ENDS + reason.message());
        }
        if (plans.isEmpty() && wait.expectedStart() != null) {
            if (at(wait.expectedStart()).runs()) {
                startsFrom(wait.expectedStart());
            } else {
                found.add("from " + wait.expectedStart() + " it may use those nodes, once they have the room");
            }
            return found;
        }
        if (plans.isEmpty()) {
            forAJobThatNeverFits();
            return found;
        }
        if (!wait.placements().isEmpty()) {
            return List.of("once the victims on its reserved place have stopped");
        }
        Headroom headroom = Headroom.of(decided.about(job), decided.rules());
        if (headroom.breachByItself(plans) != null) {
            return List.of("waiting will not help: the request or the quota must change");
        }
        if (headroom.caps().admitted(plans).isEmpty()) {
            return List.of(underCaps(plans.stream()
                    .map(plan -> Objects.requireNonNull(headroom.caps().breach(plan)))
                    .toList()));
        }
        boolean fits = decided.placer().fits(job, headroom.admitted(plans, List.of()), List.of());
        if (wait.by() != null) {
            found.add("once " + wait.by() + " and any other holder have started or left"
                    + (fits ? "; it fits now" : ", and there is room"));
            outwaitHolders(wait);
            answer.decisionsOn(wait.by()).stream()
                    .map(Decision::expectedStart)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresentOrElse(this::endBefore, this::findUnlimitedJobs);
        } else if (fits && !Set.of(Reason.NO_ROOM, Reason.FRAGMENTED).contains(reason.code())) {
            found.add(ONCE_THIS_ENDS + reason.message());
        }
        if (!fits) {
            endJobsInTheWay(plans, headroom);
        }
        if (reason.code().equals(Reason.FRAGMENTED)
                && !decided.rules().turn.ask(decided.about(job)).defragmenting().isEmpty()) {
            found.add(
                    "moving jobs does not help: no movable jobs were found that are in its way and all have other places");
        }
        if (wait.by() == null) {
            outwaitProtection(answer.nextDue());
        }
        raisePriority();
        return found;
    }

    private static String underCaps(List<Caps.Breach> inEachLane) {
        return inEachLane.stream()
                .filter(breach -> !breach.isByItself())
                .findFirst()
                .map(breach -> "once " + breach.cap().group() + " holds less, and there is room")
                .orElse("it must ask for less, or the limit must rise");
    }

    private void forAJobThatNeverFits() {
        JobSpec spec = job.spec();
        if (snapshot.nodes().stream().anyMatch(NodeSpec::unschedulable)) {
            tryChange(
                    "if no node were unschedulable",
                    snapshot.nodes().stream().map(NodeSpec::schedulable).toList(),
                    spec);
        }
        if (snapshot.nodes().stream().anyMatch(node -> !node.taints().isEmpty())) {
            tryChange(
                    "if it tolerated the nodes' taints",
                    snapshot.nodes(),
                    spec.toBuilder().tolerations(List.of(EVERY_TAINT)).build());
        }
        if (!spec.nodeSelector().isEmpty()) {
            tryChange(
                    "without its nodeSelector",
                    snapshot.nodes(),
                    spec.toBuilder().nodeSelector(Map.of()).build());
        }
        if (Stream.concat(Stream.of(spec.topology()), spec.roles().stream().map(JobSpec.Role::topology))
                .anyMatch(its -> !its.keepWithin().isEmpty())) {
            tryChange(
                    "without keepWithin",
                    snapshot.nodes(),
                    spec.toBuilder()
                            .topology(Topology.NONE)
                            .roles(spec.roles().stream()
                                    .map(role -> role.with(Topology.NONE))
                                    .toList())
                            .build());
        }
        if (!spec.mixTypes()
                && spec.replicas() > 1
                && decided.cluster().inventory().types().size() > 1) {
            tryChange(
                    "with mixTypes",
                    snapshot.nodes(),
                    spec.toBuilder().mixTypes(true).build());
        }
        if (found.isEmpty()) {
            boolean unproven = decided.planner().prospects(job).standings().stream()
                    .map(Prospects.Standing::plan)
                    .anyMatch(plan -> plan != null
                            && decided.placer().whenEmpty().arranger.gaveUpOn(plan));
            found.add(
                    unproven
                            ? "it may fit as it is, since the search was cut short; fewer roles, or selectors for them, make the search easier"
                            : "waiting will not help: the request, the nodes or the rules must change");
        }
    }

    private Trial with(List<NodeSpec> nodes, JobSpec changed) {
        List<JobSpec> jobs = new ArrayList<>(snapshot.jobs());
        jobs.set(job.index(), changed);
        return decide(snapshot.toBuilder().nodes(nodes).jobs(jobs).build(), QueueAdmission.PriorityOverride.NONE);
    }

    private void tryChange(String change, List<NodeSpec> nodes, JobSpec changed) {
        Decision last = with(nodes, changed).last();
        if (last != null && last.action() == Action.START) {
            List<String> where =
                    last.placements().stream().map(Placement::node).distinct().toList();
            found.add(change + ", it would start now on " + Text.some(where, MOST_NAMED));
        } else if (last != null
                && last.reason() != null
                && !last.reason().code().equals(Reason.NEVER_FITS)) {
            found.add(change + ", it would wait its turn for room");
        }
    }

    /** Moves the clock to where the rules would next see the holder differently. */
    private void outwaitHolders(Decision wait) {
        Trial trial = new Trial(decided, new Answer("", List.of(), List.of()), wait);
        for (int i = 0; i < MOST_HOLDERS_OUTWAITED; i++) {
            String holder = trial.last() == null ? null : trial.last().by();
            Instant due = trial.context().cluster().jobs().stream()
                    .filter(each -> each.spec().id().equals(holder))
                    .findFirst()
                    .map(JobState::nextDue)
                    .orElse(null);
            if (due == null) {
                return;
            }
            trial = at(due);
            if (trial.runs()) {
                startsFrom(due);
                return;
            }
        }
    }

    /** Moves the clock to where the rules would next see a running job differently. */
    private void outwaitProtection(@Nullable Instant next) {
        Instant due = next;
        for (int i = 0; due != null && i < MOST_HOLDERS_OUTWAITED; i++) {
            Trial trial = at(due);
            if (trial.runs()) {
                startsFrom(due);
                return;
            }
            due = trial.answer().nextDue();
        }
    }

    private void startsFrom(Instant due) {
        found.add("from %s, in %d s, it starts if nothing else changes"
                .formatted(
                        due.truncatedTo(ChronoUnit.SECONDS),
                        Duration.between(snapshot.now(), due).toSeconds()));
    }

    private Trial at(Instant time) {
        return decide(snapshot.toBuilder().now(time).build(), QueueAdmission.PriorityOverride.NONE);
    }

    private void findUnlimitedJobs() {
        List<String> unlimited = decided.cluster()
                .bookedJobs()
                .filter(each -> each.running() && JobTimes.end(each) == null)
                .map(each -> each.spec().id())
                .toList();
        if (snapshot.policy().sharing().backfill() && !unlimited.isEmpty()) {
            found.add("it is not backfilled, as its holder has no expected start; without a timeLimit are "
                    + Text.some(unlimited, MOST_NAMED));
        }
    }

    private void endBefore(Instant holdersStart) {
        Duration gap = Duration.between(snapshot.now(), holdersStart);
        if (gap.toSeconds() > 0) {
            Duration limit = Duration.ofSeconds(gap.toSeconds());
            Decision last = with(
                            snapshot.nodes(),
                            job.spec().toBuilder().timeLimit(limit).build())
                    .last();
            if (last != null && last.action() == Action.START) {
                found.add("with a timeLimit of " + limit.toSeconds() + " s or less, it starts now as backfill");
            }
        }
    }

    private void endJobsInTheWay(List<Plan> plans, Headroom headroom) {
        List<String> inTheWay =
                VictimSearch.ofAnyJob(decided.placer(), decided.rules()).find(job, plans, headroom).victims().stream()
                        .map(victim -> snapshot.jobs().get(victim.job()).id())
                        .toList();
        if (!inTheWay.isEmpty()) {
            found.add("it fits once " + Text.some(inTheWay, MOST_NAMED) + (inTheWay.size() == 1 ? " has" : " have")
                    + " ended");
            return;
        }
        List<String> reserved = decided.cluster()
                .bookedJobs()
                .filter(JobState::reserved)
                .map(each -> each.spec().id())
                .toList();
        if (!reserved.isEmpty()) {
            found.add("it needs room that is reserved, as for " + Text.some(reserved, MOST_NAMED)
                    + ", and fits once that is free again");
        }
    }

    private void raisePriority() {
        PriorityScale scale = job.scale();
        int priority = Objects.requireNonNull(job.priority());
        while (scale.raise(priority, 1) != priority) {
            priority = scale.raise(priority, 1);
            Trial trial = decide(snapshot, atPriority(priority));
            if (trial.runs()) {
                List<String> victims = trial.answer().decisions().stream()
                        .filter(decision -> decision.action() != Action.WAIT
                                && job.spec().id().equals(decision.by()))
                        .map(Decision::job)
                        .toList();
                found.add("at " + Figures.priority(scale, priority)
                        + (trial.last() == null
                                ? " it would keep running"
                                : trial.last().action() == Action.START ? " it starts now" : " it gets room now")
                        + (victims.isEmpty() ? "" : ", evicting " + Text.some(victims, MOST_NAMED)));
                return;
            }
        }
    }

    private QueueAdmission.PriorityOverride atPriority(int priority) {
        return (each, settled) -> each.index() == job.index()
                ? new SettledPriority(priority, settled.source(), settled.rules())
                : settled;
    }

    private Trial decide(Snapshot changed, QueueAdmission.PriorityOverride override) {
        LoadedCluster loaded = LoadedCluster.of(changed, decided.rules(), override);
        Answer answer = new Round(loaded, Round.Report.ALL_WAITS, null).decide("");
        List<Decision> own = answer.decisionsOn(job.spec().id());
        return new Trial(loaded.context, answer, own.isEmpty() ? null : own.get(own.size() - 1));
    }
}

package dev.docket.schedule.queue;

import dev.docket.engine.PolicyRules;
import dev.docket.facts.Defaults;
import dev.docket.inquiry.CitedReason;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Rank;
import dev.docket.model.NodeSpec;
import dev.docket.model.Reason;
import dev.docket.model.RuleFault;
import dev.docket.schedule.placement.Placer;
import dev.docket.state.ClusterState;
import dev.docket.state.Dependencies;
import dev.docket.state.JobFaults;
import dev.docket.state.JobState;
import dev.docket.state.RoundTime;
import dev.docket.state.SettledPriority;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Has the rules settle jobs' quotas and priorities, and queues or rejects the jobs that wait. */
public final class QueueAdmission {
    /** Lets a what-if put its own priority in place of the one that the rules have settled. */
    @FunctionalInterface
    public interface PriorityOverride {
        PriorityOverride NONE = (job, settled) -> settled;

        SettledPriority apply(JobState job, SettledPriority settled);
    }

    /** A job that is no valid request. */
    public record Rejection(JobState job, CitedReason why) {}

    private static final Rank LAST = new Rank(new int[] {Ranking.FIRST}, new double[] {Double.MAX_VALUE});

    /** A start cannot be taken back, so a hold also binds under rules that are older than holds. */
    private static final CitedReason UNREAD_HOLD = new CitedReason(
            Reason.ON_HOLD, "is on hold, which no loaded rule deals with, so it waits until it is released", List.of());

    private final Placer placer;
    private final ClusterState cluster;
    private final RoundTime time;
    private final PolicyRules rules;
    private final Planner planner;
    private final JobQueue queue;
    private final PriorityOverride override;
    private final List<Rejection> rejections = new ArrayList<>();
    private final IdentityHashMap<Prospects, List<double[]>> demands = new IdentityHashMap<>();
    private final List<String> justEnded = new ArrayList<>();
    private int evictions;
    private boolean membershipLasts = true;
    private boolean checksDefaults;

    public QueueAdmission(
            Placer placer, PolicyRules rules, Planner planner, JobQueue queue, PriorityOverride override) {
        this.placer = placer;
        this.cluster = placer.cluster;
        this.time = cluster.time();
        this.rules = rules;
        this.planner = planner;
        this.queue = queue;
        this.override = override;
    }

    /** For jobs that were given their defaults when they were submitted. One for which the rules fail has none, and so waits. */
    public void checkGivenDefaults() {
        checksDefaults = rules.setsJobsAside() && rules.mention(Defaults.class.getSimpleName());
    }

    public void settlePriority(JobState job) {
        EvaluationContext asker = placer.about(job);
        time.takeTrueUntil();
        if (job.priority() == null && cluster.accounts().any()) {
            Verdict.Membership verdict = rules.membership.ask(asker);
            job.settleFault(JobFaults.Matter.MEMBERSHIP, rules.membership.fault(asker));
            if (verdict.quota() != null) {
                job.join(cluster.accounts().named(verdict.quota()), verdict.rules());
            }
            membershipLasts &= time.takeTrueUntil().equals(Instant.MAX);
        }
        SettledPriority priority = rules.priority.ask(asker);
        job.settleFault(JobFaults.Matter.PRIORITY, rules.priority.fault(asker));
        job.settlePriority(override.apply(job, priority), time.takeTrueUntil());
    }

    /** Where the rules leave a tie, it stands as it does in the snapshot. */
    public void admit(JobState job) {
        if (job.anyFault() != null) {
            job.faults().forgetNote();
        }
        settlePriority(job);
        enqueue(job, job.index());
    }

    /** Where the rules leave a tie, a job that has just been evicted stands behind all others. */
    public void readmit(JobState victim) {
        enqueue(victim, cluster.jobs().size() + evictions++);
    }

    /** Works out the waiting jobs' lanes again. {@code changed} has the nodes that have changed, as they were and as they are. */
    public void replan(List<NodeSpec> changed) {
        planner.forget();
        demands.clear();
        int readings = planner.readings();
        List<QueuedJob> waiting = queue.unordered();
        waiting.removeIf(queued -> !queued.admitted);
        IdentityHashMap<Prospects, Prospects> replanned = new IdentityHashMap<>();
        waiting.forEach(queued -> replanned.computeIfAbsent(
                queued.prospects, earlier -> planner.prospects(queued.job, earlier, changed)));
        // Jobs that had the same prospects have the same again, unless the rules now read more of them.
        boolean stillAlike = readings == planner.readings();
        for (QueuedJob queued : waiting) {
            Prospects prospects = stillAlike
                    ? Objects.requireNonNull(replanned.get(queued.prospects))
                    : planner.prospects(queued.job);
            if (prospects.plans() != queued.prospects.plans()) {
                queued.prospects = prospects;
                queued.equivalents = null;
                noteDemand(queued.job, prospects);
            }
        }
    }

    /** Notes that the round has rejected or stopped a job. */
    public void end(JobState job) {
        justEnded.add(job.spec().id());
    }

    /**
     * Admits again the waiting jobs that come after those which the round has ended, and so on down the line.
     *
     * @param byId answers for every job that comes after another
     */
    public void followOutcomes(Function<String, @Nullable JobState> byId) {
        Dependencies dependencies = cluster.dependencies();
        while (!justEnded.isEmpty()) {
            justEnded.forEach(dependencies::end);
            List<JobState> dependents = justEnded.stream()
                    .flatMap(id -> dependencies.dependentsOf(id).stream())
                    .distinct()
                    .map(id -> Objects.requireNonNull(byId.apply(id)))
                    .sorted(Comparator.comparingInt(JobState::index))
                    .toList();
            justEnded.clear();
            for (JobState job : dependents) {
                QueuedJob queued = queue.entryOf(job);
                if (queued != null && !queued.inHandover) {
                    queue.remove(job);
                    job.unsettle();
                    admit(job);
                }
            }
        }
    }

    /** Those since the last call. */
    public List<Rejection> takeRejections() {
        List<Rejection> taken = List.copyOf(rejections);
        rejections.clear();
        return taken;
    }

    /** Whether every job would belong to the same quota at a later time. */
    public boolean membershipLasts() {
        return membershipLasts;
    }

    private void enqueue(JobState job, int position) {
        EvaluationContext asker = placer.about(job);
        // A rejection is final, and so must not rest on what the rules have failed to settle.
        if (setAside(job, position, job.setAsideFor() != null ? job.setAsideFor() : faultOfDefaults(job))) {
            return;
        }
        Verdict.Admission verdict = rules.admission.ask(asker);
        if (setAside(job, position, rules.admission.fault(asker))) {
            return;
        }
        Prospects prospects = verdict.rejection() == null ? planner.prospects(job) : null;
        if (prospects == null || prospects.areRefused()) {
            rejections.add(new Rejection(
                    job, Objects.requireNonNull(prospects == null ? verdict.rejection() : prospects.obstacle())));
            end(job);
            return;
        }
        noteDemand(job, prospects);
        Verdict.Promotion promotion = rules.promotion.ask(asker);
        if (setAside(job, position, rules.promotion.fault(asker))) {
            return;
        }
        job.promoteTo(promotion.priority());
        Ranking order = rules.queueOrder.ask(asker);
        if (setAside(job, position, order.fault())) {
            return;
        }
        QueuedJob queued = new QueuedJob(job, prospects, promotion.rules(), order.in(asker), position);
        queued.postponement =
                verdict.postponement() == null && job.spec().onHold() ? UNREAD_HOLD : verdict.postponement();
        queue.add(queued);
        job.settledOnlyUntil(time.takeTrueUntil());
    }

    /** False if there is no fault. Otherwise the job stands behind all others, in no lane. */
    private boolean setAside(JobState job, int position, @Nullable RuleFault fault) {
        if (fault != null) {
            job.demand(List.of());
            job.promoteTo(null);
            QueuedJob queued = new QueuedJob(job, Prospects.setAsideFor(fault), List.of(), LAST, position);
            queued.admitted = false;
            queue.add(queued);
            job.settledOnlyUntil(time.takeTrueUntil());
        }
        return fault != null;
    }

    private @Nullable RuleFault faultOfDefaults(JobState job) {
        if (!checksDefaults) {
            return null;
        }
        // That question comes before all others, and so is about a job of which nothing is settled.
        var asker = new EvaluationContext(cluster, new JobState(job.index(), job.spec(), time, job.scale()));
        var unused = rules.defaults.ask(asker);
        return rules.defaults.fault(asker);
    }

    private void noteDemand(JobState job, Prospects prospects) {
        if (job.account() != null) {
            job.demand(demands.computeIfAbsent(
                    prospects,
                    unused -> prospects.plans().stream()
                            .map(plan -> plan.demand(cluster.accounts().meter()))
                            .toList()));
        }
    }
}

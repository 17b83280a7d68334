package dev.docket.schedule.action;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShapes;
import dev.docket.schedule.preempt.MoveSearch;
import dev.docket.schedule.preempt.VictimSearch;
import dev.docket.schedule.queue.JobQueue;
import dev.docket.schedule.queue.Planner;
import dev.docket.schedule.queue.QueueAdmission;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import java.time.Duration;
import java.util.List;

/** The parts that actions work with. They last from round to round, and follow the cluster by themselves. */
public record SchedulingContext(
        PolicyRules rules,
        ClusterState cluster,
        ReplicaShapes shapes,
        Placer placer,
        Planner planner,
        VictimSearch victims,
        MoveSearch moves,
        JobQueue queue,
        QueueAdmission admission) {
    /** For a cluster without jobs yet. */
    public static SchedulingContext of(
            PolicyRules rules, ClusterState cluster, QueueAdmission.PriorityOverride override) {
        ReplicaShapes shapes = new ReplicaShapes(cluster.inventory());
        Placer placer = new Placer(cluster, rules);
        Planner planner = new Planner(placer.whenEmpty(), shapes, rules);
        JobQueue queue = new JobQueue(cluster, rules);
        return new SchedulingContext(
                rules,
                cluster,
                shapes,
                placer,
                planner,
                VictimSearch.byTheRules(placer, rules),
                new MoveSearch(placer, planner, rules),
                queue,
                new QueueAdmission(placer, rules, planner, queue, override));
    }

    public EvaluationContext about(JobState job) {
        return placer.about(job);
    }

    /** Whether the job would still fit if the victims took their whole grace period, by when a veto may have begun. */
    boolean fitsAfterGrace(JobState job, List<Plan> plans, List<Victim> victims) {
        Duration grace = rules.policy.gracePeriod();
        return grace.isZero()
                || cluster.time()
                        .lookingAheadTo(cluster.time().now().plus(grace), () -> placer.fits(job, plans, victims));
    }
}

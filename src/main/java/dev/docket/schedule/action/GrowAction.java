package dev.docket.schedule.action;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ruling;
import dev.docket.kernel.Booking;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.JobSpec;
import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.Best;
import dev.docket.schedule.placement.Steps;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.queue.Holds;
import dev.docket.schedule.queue.JobQueue;
import dev.docket.schedule.queue.Prospects;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.schedule.queue.TurnOrder;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Offers the room that no waiting job can use to the running jobs that lack replicas. For one use. */
public final class GrowAction {
    private final SchedulingContext context;
    private final ClusterState cluster;
    private final PolicyRules rules;
    private final Committer committer;

    /** The steps that a job lacks in the order in which it takes them, and the plans by which it may. */
    private record Lack(Deque<List<JobSpec.Role>> steps, List<Plan> plans) {}

    private final Map<JobState, Lack> lacking = new HashMap<>();

    public GrowAction(SchedulingContext context, Committer committer) {
        this.context = context;
        this.cluster = context.cluster();
        this.rules = context.rules();
        this.committer = committer;
    }

    /** A step at a time, so that quotas take turns. A job grows as if it stood behind the queue. True if any did. */
    public boolean run(Holds holds) {
        JobQueue growers = new JobQueue(cluster, rules);
        cluster.elasticJobs()
                .filter(job -> job.running()
                        && job.setAsideFor() == null
                        && !job.shrinking()
                        && job.bookings().size() < job.spec().replicas())
                .forEach(job -> enter(job, holds, growers));
        boolean any = false;
        TurnOrder order = growers.turnOrder();
        for (QueuedJob grower = order.next(); grower != null; grower = order.next()) {
            Lack lack = Objects.requireNonNull(lacking.get(grower.job));
            List<JobSpec.Role> step = lack.steps().remove();
            if (grow(grower.job, lack.plans(), step)) {
                any = true;
            } else {
                lack.steps().removeIf(later -> !Collections.disjoint(later, step));
            }
            noteDemand(grower.job, lack);
            order.moveOn(!lack.steps().isEmpty());
        }
        return any;
    }

    private void enter(JobState job, Holds holds, JobQueue growers) {
        EvaluationContext asker = context.about(job);
        Prospects prospects = context.planner().prospects(job);
        List<Plan> plans = plansOf(job, prospects);
        Deque<List<JobSpec.Role>> steps =
                new ArrayDeque<>(new Steps(job.spec(), rules.gang.ask(asker)).from(role -> (int) job.bookings().stream()
                        .filter(replica -> Objects.equals(replica.request().role(), role.name()))
                        .count()));
        if (plans.isEmpty() || steps.isEmpty()) {
            return;
        }
        noteDemand(job, new Lack(steps, plans));
        List<Plan> open = holds.passage(asker, plans).open();
        if (!open.isEmpty()) {
            lacking.put(job, new Lack(steps, open));
            growers.add(new QueuedJob(
                    job, prospects, List.of(), rules.queueOrder.ask(asker).in(asker), job.index()));
        }
    }

    /** Each role grows on the type that it has, unless the job mixes types. */
    private List<Plan> plansOf(JobState job, Prospects prospects) {
        if (job.spec().mixTypes()) {
            return prospects.standings().stream()
                    .map(Prospects.Standing::plan)
                    .filter(Objects::nonNull)
                    .filter(plan -> !plan.mixesTypes())
                    .toList();
        }
        Collection<ResourceRequest> firstOfEachRole = job.bookings().stream()
                .map(Booking::request)
                .filter(request -> request.type() != null)
                .collect(Collectors.toMap(
                        request -> Optional.ofNullable(request.role()), request -> request, (first, later) -> first))
                .values();
        return prospects.plans().stream()
                .filter(plan -> firstOfEachRole.isEmpty()
                        ? plan.staysOn(Set.of()) || context.placer().best(job, plan.first) != null
                        : firstOfEachRole.stream().allMatch(plan::puts))
                .limit(1)
                .toList();
    }

    private void noteDemand(JobState job, Lack lack) {
        if (job.account() != null && !lack.steps().isEmpty()) {
            job.demand(lack.plans().stream()
                    .map(plan -> NextSteps.of(plan, lack.steps().element())
                            .demand(cluster.accounts().meter()))
                    .toList());
        }
    }

    private boolean grow(JobState job, List<Plan> plans, List<JobSpec.Role> step) {
        EvaluationContext asker = context.about(job);
        Ruling ruling = rules.growth.ask(asker);
        Headroom headroom = Headroom.of(asker, rules);
        Assignment place = null;
        for (Plan plan : ruling.yes() ? plans : List.<Plan>of()) {
            Plan way = NextSteps.of(plan, step);
            if (headroom.admitsMore(way) && headroom.caps().admitsMore(job, way.replicas)) {
                place = Best.of(place, new NextSteps(context.placer(), job).place(way), Assignment.ORDER);
            }
        }
        if (place == null || place.fault() != null || TurnFaults.ofStanding(asker, rules) != null) {
            return false;
        }
        for (int i = 0; i < step.size(); i++) {
            committer.grow(job, place.plan().replicas.get(i), place.choices().get(i), ruling.rules());
        }
        return true;
    }
}

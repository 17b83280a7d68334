package dev.docket.schedule.placement;

import dev.docket.inquiry.OnLastNode;
import dev.docket.kernel.NodeState;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import dev.docket.state.node.Inventory;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a job back on the nodes that it last ran on, if the rules prefer those. */
public final class LastNodes {
    private final Placer placer;

    /** Whether the job that is being placed has its last nodes counted. */
    private boolean returning;

    LastNodes(Placer placer) {
        this.placer = placer;
    }

    /** The job's place if the rules prefer its last nodes and one of them has room, and otherwise the place that was found. */
    public Assignment orElse(JobState job, List<Plan> plans, ToIntFunction<Plan> mostSurplus, Assignment found) {
        if (job.history().lastNodes().isEmpty()) {
            return found;
        }
        List<Plan> drawing =
                plans.stream().filter(plan -> prefersLastNodes(job, plan)).toList();
        if (drawing.isEmpty()) {
            return found;
        }
        returning = true;
        try {
            // A job's preference for a domain comes before that for its last nodes.
            Assignment back = plans.get(0).network.wishes().isEmpty()
                    ? placer.bestLane(
                            job,
                            plans.stream()
                                    .filter(plan -> plan.lanes.equals(found.plan().lanes)
                                            || (drawing.contains(plan) && !plan.mixesTypes()))
                                    .toList(),
                            new Effort(List.of(), false, true),
                            mostSurplus)
                    : placer.bestLane(job, List.of(found.plan()), new Effort(List.of(), false, true), plan -> 0);
            return back != null && back.choices().size() >= found.choices().size() ? back : found;
        } finally {
            returning = false;
        }
    }

    boolean areCounted() {
        return returning;
    }

    /** Having run there only ever makes a node better, so no node but the best one or a last one can win. */
    @Nullable Choice best(JobState job, ReplicaShape shape, NodeState bestOtherwise) {
        return Stream.concat(
                        Stream.ofNullable(placer.ranker.best(
                                placer.about(job).asking(shape.replica).returning(), shape.request, bestOtherwise)),
                        choicesOnLastNodes(job, shape))
                .min(Choice.ORDER)
                .orElse(null);
    }

    private boolean prefersLastNodes(JobState job, Plan plan) {
        return plan.roles.stream()
                .flatMap(role -> choicesOnLastNodes(job, role.shape()))
                .flatMap(choice -> choice.ranking().terms().stream())
                .anyMatch(term -> term.quantity() == OnLastNode.QUANTITY);
    }

    private Stream<Choice> choicesOnLastNodes(JobState job, ReplicaShape shape) {
        Inventory inventory = placer.cluster.inventory();
        return job.history().lastNodes().stream()
                .filter(inventory::has)
                .map(inventory::indexOf)
                .filter(node -> shape.allowed.positionOf(node) >= 0)
                .flatMap(node -> Stream.ofNullable(placer.ranker.best(
                        placer.about(job).asking(shape.replica).returning(), shape.request, placer.ledger.node(node))));
    }
}

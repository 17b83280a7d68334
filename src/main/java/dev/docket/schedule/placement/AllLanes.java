package dev.docket.schedule.placement;

import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.JobState;
import dev.docket.state.node.Inventory;
import dev.docket.state.node.NodeIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One index that stands for those of all the lanes of a job with one replica, where the rules rank their nodes alike. */
final class AllLanes {
    private final Ledger ledger;
    private final Inventory inventory;
    private final NodeIndex<?> index;
    private final ResourceRequest request;
    private final List<UniformRanking> rankings;
    /** The position of each lane's plan among the plans, or -1. */
    private final int[] byLane;

    private long fullAt = -1;

    AllLanes(Ledger ledger, Inventory inventory, NodeIndex<?> index, List<Plan> plans, List<UniformRanking> rankings) {
        this.rankings = rankings;
        this.ledger = ledger;
        this.inventory = inventory;
        this.index = index;
        this.request = plans.get(0).first.request;
        this.byLane = new int[inventory.laneCount()];
        Arrays.fill(byLane, -1);
        for (int i = 0; i < plans.size(); i++) {
            byLane[plans.get(i).lanes.get(0).index()] = i;
        }
    }

    /** Whether some other lane has nodes that are large enough, all of which a search might have to pass. */
    boolean hasOthersInTheWay(FreeRoom whenEmpty) {
        return inventory.types().stream()
                .filter(type ->
                        byLane[Objects.requireNonNull(inventory.lane(type)).index()] < 0)
                .anyMatch(type -> whenEmpty.byName(inventory.nodesOf(type)).first(request, any -> true) != null);
    }

    /** For the plans that it was made with, or copies of them. */
    NodeFinder.@Nullable Found best(JobState job, List<Plan> plans) {
        if (fullAt == ledger.frees()) {
            return null;
        }
        NodeState node = index.first(request, each -> fits(job, plans, each));
        if (node == null) {
            // A node that the job's neighbours rule out may still take another job.
            boolean full =
                    !plans.get(0).isConstrained() || index.first(request, each -> hasRoom(job, plans, each)) == null;
            fullAt = full ? ledger.frees() : -1;
            return null;
        }
        int position = byLane[inventory.laneOf(node)];
        return new NodeFinder.Found(node, plans.get(position), rankings.get(position));
    }

    private boolean fits(JobState job, List<Plan> plans, NodeState node) {
        return hasRoom(job, plans, node)
                && ledger.neighbours().conflict(job.index(), plans.get(0).first.request, node) == null;
    }

    private boolean hasRoom(JobState job, List<Plan> plans, NodeState node) {
        int position = byLane[inventory.laneOf(node)];
        return position >= 0 && node.shortfall(job.index(), plans.get(position).first.request) == null;
    }
}

package dev.docket.schedule.placement;

import dev.docket.kernel.FitCheck;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The nodes on which a {@link GangSearch} may put some roles. Those of the role with the fewest nodes come first, so that
 * a conflict shows early, and among equals those that the rules rank best.
 */
final class GangCandidates {
    private static final int RESOURCES = 3;

    private record Candidate(
            NodeState node, int scarcity, @Nullable Choice choice) {
        static final Comparator<Candidate> ORDER = Comparator.comparingInt(Candidate::scarcity)
                .thenComparing(Candidate::choice, Comparator.nullsLast(Choice.ORDER))
                .thenComparing(Candidate::node, NodeState.BY_NAME);
    }

    private final List<Plan.Role> roles;
    private final List<NodeState> nodes;

    /* From each position to the end: how many replicas of each role fit, and how much of each resource is free. */
    private final long[][] placesFrom;
    private final double[][] freeFrom;

    GangCandidates(Placer placer, OptionRanker ranker, JobState job, List<Plan.Role> roles) {
        this.roles = roles;
        Map<Integer, Candidate> byNode = new HashMap<>();
        for (Plan.Role role : roles) {
            ReplicaShape shape = role.shape();
            List<NodeState> withRoom = new ArrayList<>();
            placer.room.anyWithRoom(job, shape.allowed, shape.request, node -> !withRoom.add(node));
            for (NodeState node : withRoom) {
                Candidate known = byNode.get(node.index());
                if (known == null || known.scarcity() > withRoom.size()) {
                    Choice best = ranker.best(placer.about(job).asking(shape.replica), shape.request, node);
                    byNode.put(node.index(), new Candidate(node, withRoom.size(), best));
                }
            }
        }
        nodes = byNode.values().stream()
                .sorted(Candidate.ORDER)
                .map(Candidate::node)
                .toList();
        placesFrom = new long[nodes.size() + 1][roles.size()];
        freeFrom = new double[nodes.size() + 1][RESOURCES];
        for (int at = nodes.size() - 1; at >= 0; at--) {
            NodeState node = nodes.get(at);
            for (int role = 0; role < roles.size(); role++) {
                Plan.Role its = roles.get(role);
                placesFrom[at][role] = placesFrom[at + 1][role]
                        + FitCheck.capacity(node, job.index(), its.shape().request, its.replicas());
            }
            long[] free = {node.freePortions(), node.freeCpu(), node.freeMemory()};
            for (int resource = 0; resource < RESOURCES; resource++) {
                freeFrom[at][resource] = freeFrom[at + 1][resource] + (double) free[resource];
            }
        }
    }

    int size() {
        return nodes.size();
    }

    int node(int at) {
        return nodes.get(at).index();
    }

    /** False if the nodes from this position on are plainly too small for so many replicas of each role. */
    boolean mayHold(int at, int[] replicas) {
        double[] free = freeFrom[at].clone();
        for (int role = 0; role < replicas.length; role++) {
            if (placesFrom[at][role] < replicas[role]) {
                return false;
            }
            ResourceRequest request = roles.get(role).shape().request;
            free[0] -= (double) replicas[role] * request.portions();
            free[1] -= (double) replicas[role] * request.milliCpu();
            free[2] -= (double) replicas[role] * request.memory();
        }
        return free[0] >= 0 && free[1] >= 0 && free[2] >= 0;
    }
}

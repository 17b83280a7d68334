package dev.docket.schedule;

import dev.docket.inquiry.ClusterState;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Memo;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Clearing;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Victim;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The running jobs that a preemptor may evict, node by node. */
final class Candidates {
    private static final int MOST_CLEARINGS = 250_000;

    private final ClusterState cluster;
    private final Function<Situation, @Nullable Victim> appraisal;
    private final SharedWork<@Nullable Clearing[]> byNode;

    /** {@code appraisal} says what the other job of a situation is worth, or null if it is no victim, by these memos. */
    Candidates(Books books, Function<Situation, @Nullable Victim> appraisal, Memo<?>... memos) {
        this.cluster = books.cluster;
        this.appraisal = appraisal;
        int nodes = books.floor.emptyNodes.size();
        this.byNode = new SharedWork<>(1 + MOST_CLEARINGS / (nodes + 1), () -> new Clearing[nodes], memos);
    }

    Clearing on(NodeState node, Situation preemptor) {
        @Nullable Clearing[] known = byNode.of(preemptor);
        Clearing clearing = known[node.index()];
        if (clearing == null || !clearing.isOf(node)) {
            clearing = new Clearing(node, among(node.jobs(), preemptor));
            known[node.index()] = clearing;
        }
        return clearing;
    }

    /** Those on any node that one of the plans might use, in snapshot order. It looks no further once it has {@code enough}. */
    List<Victim> inLanes(List<Plan> plans, Situation preemptor, int enough) {
        Map<Integer, Victim> byJob = new TreeMap<>();
        for (Lane lane : Plan.lanesUsedBy(plans)) {
            for (int i = 0; i < lane.nodes.length && byJob.size() < enough; i++) {
                on(cluster.ledger().node(lane.nodes[i]), preemptor)
                        .victims()
                        .forEach(victim -> byJob.put(victim.job(), victim));
            }
        }
        return List.copyOf(byJob.values());
    }

    private List<Victim> among(int[] jobs, Situation preemptor) {
        List<Victim> victims = new ArrayList<>();
        for (int job : jobs) {
            // A gang meets its own first replicas on the nodes, and they do not run yet.
            JobState other = cluster.job(job);
            Victim victim = other.running() ? appraisal.apply(preemptor.against(other)) : null;
            if (victim != null) {
                victims.add(victim);
            }
        }
        return victims;
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.ClusterState;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Memo;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Clearing;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Shortfall;
import dev.docket.kernel.Victim;
import dev.docket.kernel.VictimSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a preemptor may take of the running jobs, node by node. */
final class VictimCandidates {
    private static final int MOST_CLEARINGS = 1_000_000;

    /** Says what may be taken of the other job of a situation, and what that is worth. */
    @FunctionalInterface
    interface Appraisal {
        /** Adds the job itself, and those of its replicas that are offered by themselves and are {@code here}. */
        void addVictims(Situation pair, Predicate<Booking> here, List<Victim> victims);
    }

    private final ClusterState cluster;
    private final Appraisal appraisal;
    private final SharedWork<@Nullable Clearing[]> byNode;

    /** The appraisal rests on these memos. */
    VictimCandidates(Books books, Appraisal appraisal, Memo<?>... memos) {
        this.cluster = books.cluster;
        this.appraisal = appraisal;
        int nodes = books.inventory.emptyNodes.size();
        this.byNode = new SharedWork<>(1 + MOST_CLEARINGS / (nodes + 1), () -> new Clearing[nodes], memos);
    }

    /** As one preemptor sees them. */
    final class View {
        private final Situation preemptor;
        private final @Nullable Clearing[] known;

        private View(Situation preemptor) {
            this.preemptor = preemptor;
            this.known = byNode.of(preemptor);
        }

        Clearing on(NodeState node) {
            Clearing clearing = known[node.index()];
            if (clearing == null || !clearing.isOf(node)) {
                clearing = new Clearing(node, among(node.jobs(), preemptor, replica -> replica.node() == node.index()));
                known[node.index()] = clearing;
            }
            return clearing;
        }

        /** No victims that let the replica onto the node are cheaper than this. Null if none do. */
        @Nullable
        VictimSet atLeast(NodeState node, Ask ask) {
            Shortfall shortfall = node.shortfall(preemptor.job().index(), ask);
            return shortfall == null ? VictimSet.NONE : shortfall.lasting() ? null : on(node).atLeast(ask);
        }
    }

    View seenBy(Situation preemptor) {
        return new View(preemptor);
    }

    /** Of these jobs, wherever they run. */
    List<Victim> of(IntStream jobs, Situation preemptor) {
        return among(jobs.toArray(), preemptor, replica -> true);
    }

    /** Those on any node that one of the plans might use, in snapshot order. It looks no further once it has {@code enough}. */
    List<Victim> inLanes(List<Plan> plans, Situation preemptor, int enough) {
        Set<Victim> found = new TreeSet<>(Victim.IN_SNAPSHOT_ORDER);
        View view = seenBy(preemptor);
        for (Lane lane : Plan.lanesUsedBy(plans)) {
            for (int i = 0; i < lane.nodes.length && found.size() < enough; i++) {
                found.addAll(view.on(cluster.ledger().node(lane.nodes[i])).victims());
            }
        }
        return List.copyOf(found);
    }

    private List<Victim> among(int[] jobs, Situation preemptor, Predicate<Booking> here) {
        List<Victim> victims = new ArrayList<>();
        for (int job : jobs) {
            // A gang meets its own first replicas on the nodes, and they do not run yet.
            JobState other = cluster.job(job);
            if (other.running()) {
                appraisal.addVictims(preemptor.against(other), here, victims);
            }
        }
        return victims;
    }
}

package dev.docket.schedule.preempt;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.VerdictCache;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What preemptors may take of the running jobs, node by node. It is shared by those that the rules cannot tell apart. */
final class VictimCandidates {
    /** Bounds the memory of all views together. */
    private static final int MOST_APPRAISED_NODES = 500_000;

    private final Ledger ledger;
    private final ClusterState cluster;
    private final Appraisal appraisal;
    private final ByPreemptor<List<@Nullable NodeVictims>> byNode;
    private int appraisedNodes;

    VictimCandidates(ClusterState cluster, Appraisal appraisal, VerdictCache<?>... questions) {
        this.cluster = cluster;
        this.ledger = cluster.ledger();
        this.appraisal = appraisal;
        this.byNode = new ByPreemptor<>(ArrayList::new, questions);
    }

    View seenBy(EvaluationContext preemptor) {
        return new View(preemptor, null, null);
    }

    void forget() {
        byNode.forget();
        appraisedNodes = 0;
    }

    /** The victims that one preemptor may take, each by itself. */
    final class View {
        final EvaluationContext preemptor;
        final @Nullable VictimPermits permits;
        private final List<@Nullable NodeVictims> known;

        /** Null for none. */
        private final @Nullable Predicate<Victim> limit;

        /** What a set of victims must meet as a whole, and then each part of it does too. Null for nothing. */
        private final @Nullable Predicate<List<Victim>> setLimit;

        private View(
                EvaluationContext preemptor,
                @Nullable Predicate<Victim> limit,
                @Nullable Predicate<List<Victim>> setLimit) {
            this.setLimit = setLimit;
            this.limit = limit;
            this.preemptor = preemptor;
            this.permits = appraisal.permitsFor(preemptor);
            if (appraisedNodes > MOST_APPRAISED_NODES) {
                forget();
            }
            this.known = byNode.of(preemptor);
        }

        /** What the same preemptor may take on the nodes that have no {@link #hasInsider insider}. */
        View asOutsider() {
            return new View(preemptor.asOutsider(), limit, setLimit);
        }

        /** With only the victims that are reclaimed from this quota itself. */
        View onlyFrom(QuotaAccount lender) {
            EvaluationContext from = preemptor.contendingFor(lender);
            return new View(
                    preemptor.isUnder(lender.path().get(lender.path().size() - 1)) ? from : from.asOutsider(),
                    limit,
                    setLimit);
        }

        /** With only such victims. It shares this view's work, and so passes over the others one by one. */
        View limitedTo(@Nullable Predicate<Victim> such) {
            return new View(preemptor, such, null);
        }

        /** With only such victims, and only in such sets. */
        View limitedTo(Predicate<Victim> such, Predicate<List<Victim>> suchSets) {
            return new View(preemptor, such, suchSets);
        }

        boolean isLimited() {
            return limit != null;
        }

        /** Those of the victims that its limit leaves. */
        List<Victim> withinLimit(List<Victim> victims) {
            return limit == null ? victims : victims.stream().filter(limit).toList();
        }

        /** Whether taking this victim can keep others from being taken. */
        boolean isTied(Victim victim) {
            return setLimit != null || (permits != null && permits.isTied(victim));
        }

        /** One that is stopping already takes nothing more from its quota. */
        boolean isReclaimed(Victim victim) {
            return permits != null && !victim.isLeaving() && permits.isReclaimed(cluster.job(victim.job()));
        }

        /** Whether a possible victim on the node is under the same top-level quota as the preemptor. */
        boolean hasInsider(NodeState node) {
            List<QuotaAccount> path =
                    Objects.requireNonNull(preemptor.job().account()).path();
            QuotaAccount top = path.get(path.size() - 1);
            return node.anyBooking(booking ->
                    top.counts(booking.job()) && !cluster.job(booking.job()).startedThisRound());
        }

        /** Whatever its limit. */
        NodeVictims on(NodeState node) {
            while (known.size() <= node.index()) {
                known.add(null);
                appraisedNodes++;
            }
            NodeVictims victims = known.get(node.index());
            if (victims == null || !victims.isOf(node)) {
                victims = new NodeVictims(node, among(node.jobs(), replica -> replica.node() == node.index()));
                known.set(node.index(), victims);
            }
            return victims;
        }

        /** Of these jobs, wherever they run. */
        List<Victim> of(IntStream jobs) {
            return withinLimit(among(jobs.toArray(), replica -> true));
        }

        /** Those in the plans' lanes, in snapshot order with those {@code besides}. It stops once it has {@code enough}. */
        List<Victim> inLanes(List<Plan> plans, List<Victim> besides, int enough) {
            Set<Victim> found = new TreeSet<>(Victim.IN_SNAPSHOT_ORDER);
            found.addAll(besides);
            Plan.nodesOf(plans)
                    .takeWhile(node -> found.size() < enough)
                    .forEach(node ->
                            found.addAll(withinLimit(on(ledger.node(node)).victims())));
            return List.copyOf(found);
        }

        /** Whether victims that may each go by themselves may go together. */
        boolean permits(List<Victim> victims) {
            return (permits == null || victims.size() < 2 || permits.permit(victims))
                    && (setLimit == null || setLimit.test(victims));
        }

        /** Whether every job of which they take single replicas keeps its minimum. */
        boolean keepMinimums(List<Victim> victims) {
            return permits == null || victims.size() < 2 || permits.keepMinimums(victims);
        }

        private List<Victim> among(int[] jobs, Predicate<Booking> here) {
            List<Victim> victims = new ArrayList<>();
            for (int job : jobs) {
                // A gang meets its own first replicas on the nodes, and they do not run yet.
                JobState other = cluster.job(job);
                QuotaAccount lender = preemptor.contenderIfAny();
                if (other.running()
                        && (lender == null
                                || (other.account() == lender && permits != null && permits.isReclaimed(other)))) {
                    appraisal.addVictims(preemptor.against(other), here, victims);
                }
            }
            victims.removeIf(victim -> permits != null && !permits.permitAlone(victim));
            return victims;
        }
    }
}

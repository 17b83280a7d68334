package dev.docket.schedule.preempt;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ranking;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import dev.docket.kernel.ResourceRequest;
import dev.docket.kernel.Shortfall;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Best;
import dev.docket.schedule.placement.Choice;
import dev.docket.schedule.placement.OptionRanker;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.node.NodeIndex;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A pool's nodes in the order of the least that their victims can cost. A node enters with a rough bound, which is made
 * tight only once the node comes near the front. A search then goes from the front until no node can beat its best.
 */
final class CandidateIndex {
    /** Up to so many candidates on a node, the search among their subsets is exhaustive, and its result a true bound. */
    private static final int MOST_FOR_A_TIGHT_BOUND = 10;

    /** Searching a node's subsets costs about as much as looking at so many nodes. */
    private static final int LOOKS_PER_SEARCH = 8;

    /**
     * What a node's victims cost at least.
     *
     * @param cheapest the set that costs just this, if any victims may go together; null if the bound is not known so well
     * @param place in an index for one shape, the place that this set leaves
     */
    private record Bound(
            double importance,
            Rank cost,
            boolean tight,
            @Nullable Cleared cheapest,
            @Nullable Choice place) {
        static final Comparator<Bound> ORDER = (a, b) -> {
            int order = a.compareTo(b.importance, b.cost);
            if (order != 0 || a.place == null || b.place == null) {
                return order != 0 ? order : Boolean.compare(a.tight, b.tight);
            }
            return Ranking.BETWEEN_NODES.compare(a.place.rank(), b.place.rank());
        };

        static Bound of(VictimSet victims, NodeState cleared, @Nullable Choice place) {
            return new Bound(victims.importance(), victims.cost(), true, new Cleared(victims, cleared), place);
        }

        int compareTo(double otherImportance, Rank otherCost) {
            int order = Double.compare(importance, otherImportance);
            return order != 0 ? order : cost.compareTo(otherCost);
        }
    }

    /** Some victims, and their node without them. */
    private record Cleared(VictimSet victims, NodeState node) {}

    /** Which of a pool's nodes an index answers for. */
    enum Part {
        ALL_NODES,
        /** Those where jobs under the preemptor's own top-level quota run. */
        WITH_INSIDERS,
        /** The others. The index itself has all nodes, since it serves the preemptors of all quotas. */
        WITHOUT_INSIDERS
    }

    private final OptionRanker ranker;
    private final Part part;
    private final ResourceRequest bounded;
    final boolean forOneShape;
    private final NodeIndex<Bound> index;
    /** Without any limit, since bounds outlast a search. */
    private VictimCandidates.View view;

    /** The work that the last search has done for its own shape, counted in looks at a node. */
    int looks;

    /**
     * Unless it is {@code forOneShape}, it serves all shapes with this one's devices. Its bounds then leave out CPU,
     * memory and the rules on placement, all of which can only ask for more victims.
     */
    CandidateIndex(Placer placer, VictimCandidates.View view, ReplicaShape shape, Part part, boolean forOneShape) {
        this.part = part;
        this.ranker = placer.ranker;
        this.view = view.isLimited() ? view.limitedTo(null) : view;
        this.forOneShape = forOneShape;
        this.bounded = forOneShape ? shape.request : shape.request.devicesOnly();
        this.index = new NodeIndex<>(placer.ledger, shape.allowed, this::roughBound, Bound.ORDER);
    }

    /** The cheapest candidate with victims that are {@code permitted}, or the rival if none is better. */
    @Nullable PreemptionCandidate best(
            VictimCandidates.View asking,
            ReplicaShape shape,
            Predicate<List<Victim>> permitted,
            @Nullable PreemptionCandidate rival) {
        view = asking.isLimited() ? asking.limitedTo(null) : asking;
        looks = 0;
        Search search = new Search(asking, shape, permitted, rival);
        index.search((deviceRoom, milliCpu, memory) -> true, search::visit);
        search.tightened.forEach(index::rekey);
        return search.best;
    }

    private final class Search {
        final Map<NodeState, @Nullable Bound> tightened = new LinkedHashMap<>();
        private final VictimCandidates.View limited;
        private final ReplicaShape shape;
        private final EvaluationContext asking;
        private final Predicate<List<Victim>> permitted;

        @Nullable PreemptionCandidate best;

        Search(
                VictimCandidates.View limited,
                ReplicaShape shape,
                Predicate<List<Victim>> permitted,
                @Nullable PreemptionCandidate rival) {
            this.limited = limited;
            this.shape = shape;
            this.asking = view.preemptor.asking(shape.replica);
            this.permitted = permitted;
            this.best = rival;
        }

        NodeIndex.Step visit(NodeState node, Bound known) {
            if (isBeaten(known)) {
                return NodeIndex.Step.STOP;
            }
            if ((shape.request.apart() && node.shortfall(asking.job().index(), shape.request) == Shortfall.SIBLING)
                    || (part == Part.WITHOUT_INSIDERS && view.hasInsider(node))) {
                return NodeIndex.Step.NEXT;
            }
            Bound bound = known.tight() ? known : tightBound(node, shape, known);
            if (!known.tight()) {
                tightened.put(node, bound);
            }
            if (bound != null && !isBeaten(bound)) {
                best = Best.of(best, cheapestOn(node, bound), PreemptionCandidate.ORDER);
            }
            return NodeIndex.Step.NEXT;
        }

        /** The set behind the bound if it will do, as no other can be cheaper. */
        private @Nullable PreemptionCandidate cheapestOn(NodeState node, Bound bound) {
            Cleared cheapest = bound.cheapest();
            looks++;
            if (cheapest != null
                    && limited.withinLimit(cheapest.victims().victims()).size()
                            == cheapest.victims().victims().size()
                    && permitted.test(cheapest.victims().victims())) {
                Choice place =
                        bound.place() != null ? bound.place() : ranker.best(asking, shape.request, cheapest.node());
                if (place != null) {
                    return new PreemptionCandidate(cheapest.victims(), place);
                }
            }
            looks += LOOKS_PER_SEARCH;
            return PreemptionCandidate.on(node, shape, ranker, limited, permitted);
        }

        private boolean isBeaten(Bound bound) {
            if (best == null) {
                return false;
            }
            int order =
                    bound.compareTo(best.victims().importance(), best.victims().cost());
            return order > 0
                    || (order == 0 && bound.place() != null && Choice.ORDER.compare(bound.place(), best.choice()) > 0);
        }
    }

    private @Nullable Bound roughBound(NodeState node) {
        if (part == Part.WITH_INSIDERS && !view.hasInsider(node)) {
            return null;
        }
        if (NodeVictims.hasRoom(node, bounded)) {
            return new Bound(VictimSet.NONE.importance(), Rank.ZERO, false, null, null);
        }
        Victim atLeast = view.on(node).atLeast(bounded);
        return atLeast == null
                ? null
                : new Bound(atLeast.importance(), Rank.ZERO.plus(atLeast.cost()), false, null, null);
    }

    private @Nullable Bound tightBound(NodeState node, ReplicaShape shape, Bound rough) {
        if (forOneShape) {
            PreemptionCandidate found = PreemptionCandidate.on(node, shape, ranker, view, view::keepMinimums);
            return found == null
                    ? null
                    : Bound.of(found.victims(), found.choice().option().node(), found.choice());
        }
        if (NodeVictims.hasRoom(node, bounded)) {
            return Bound.of(VictimSet.NONE, node, null);
        }
        if (view.on(node).victims().size() > MOST_FOR_A_TIGHT_BOUND) {
            return new Bound(rough.importance(), rough.cost(), true, null, null);
        }
        VictimSet cheapest = new SubsetSearch(
                        leaving -> NodeVictims.hasRoom(node.without(leaving), bounded), view::keepMinimums)
                .cheapest(view.on(node).victims(), Double.POSITIVE_INFINITY);
        return cheapest == null ? null : Bound.of(cheapest, node.without(cheapest.victims()), null);
    }
}

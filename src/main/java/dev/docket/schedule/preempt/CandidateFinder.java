package dev.docket.schedule.preempt;

import dev.docket.inquiry.VerdictCache;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.ReplicaShape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the node where the cheapest victims let one replica in. Shapes with the same devices share an index, until one of
 * them has had to look at so many nodes that an index of its own pays. Quotas share one for the nodes where they run nothing.
 */
final class CandidateFinder {
    /** Bounds the memory of the indexes. */
    private static final int MOST_INDEXED_NODES = 3_000_000;

    /** Keeping a node in an index costs about as much as so many looks at it. */
    private static final int LOOKS_PER_ENTRY = 4;

    /** An index of its own would not spare a replica these. */
    private static final int USUAL_LOOKS = 16;

    /** The index that one shape uses, and the looks that sharing it has cost. */
    private static final class Use {
        CandidateIndex index;
        long looks;

        Use(CandidateIndex index) {
            this.index = index;
        }
    }

    private record Indexes(Map<ReplicaShape, Use> byShape, Map<Object, CandidateIndex> byDeviceDemand) {}

    private final Placer placer;
    private final boolean reusesVerdicts;
    private final ByPreemptor<Indexes> indexes;
    private int indexedNodes;

    /** The candidates rest on the verdicts of these kinds of question. */
    CandidateFinder(Placer placer, VerdictCache<?>... questions) {
        this.placer = placer;
        this.reusesVerdicts = questions[0].remembers();
        this.indexes = new ByPreemptor<>(() -> new Indexes(new HashMap<>(), new HashMap<>()), questions);
    }

    /** The cheapest candidate with victims that are {@code permitted}, or the rival if none is better. */
    @Nullable PreemptionCandidate best(
            VictimCandidates.View view,
            ReplicaShape shape,
            Predicate<List<Victim>> permitted,
            @Nullable PreemptionCandidate rival) {
        if (indexedNodes > MOST_INDEXED_NODES) {
            forget();
        }
        if (view.preemptor.job().account() == null || view.preemptor.isOutsider() || !isWorthSharing(shape)) {
            return best(view, shape, CandidateIndex.Part.ALL_NODES, permitted, rival);
        }
        PreemptionCandidate best = best(view, shape, CandidateIndex.Part.WITH_INSIDERS, permitted, rival);
        return best(view.asOutsider(), shape, CandidateIndex.Part.WITHOUT_INSIDERS, permitted, best);
    }

    void forget() {
        indexes.forget();
        indexedNodes = 0;
    }

    private @Nullable PreemptionCandidate best(
            VictimCandidates.View view,
            ReplicaShape shape,
            CandidateIndex.Part part,
            Predicate<List<Victim>> permitted,
            @Nullable PreemptionCandidate rival) {
        Function<Boolean, CandidateIndex> fresh = forOneShape -> {
            indexedNodes += shape.allowed.size();
            return new CandidateIndex(placer, view, shape, part, forOneShape);
        };
        Indexes its = indexes.of(view.preemptor);
        Use use = its.byShape()
                .computeIfAbsent(
                        shape,
                        unused -> new Use(
                                isWorthSharing(shape) || shape.isConstrained()
                                        ? its.byDeviceDemand()
                                                .computeIfAbsent(shape.deviceDemand(), first -> fresh.apply(false))
                                        : fresh.apply(true)));
        // What one node offers a constrained replica can change while the node does not, so that is never kept.
        if (!use.index.forOneShape
                && !shape.isConstrained()
                && use.looks > (long) LOOKS_PER_ENTRY * shape.allowed.size()) {
            use.index = fresh.apply(true);
        }
        PreemptionCandidate best = use.index.best(view, shape, permitted, rival);
        use.looks += Math.max(0, use.index.looks - USUAL_LOOKS);
        return best;
    }

    private boolean isWorthSharing(ReplicaShape shape) {
        return reusesVerdicts && !shape.allowed.isSmall();
    }
}

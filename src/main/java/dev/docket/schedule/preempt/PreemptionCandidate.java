package dev.docket.schedule.preempt;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Choice;
import dev.docket.schedule.placement.OptionRanker;
import dev.docket.schedule.placement.plan.ReplicaShape;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Victims on one node, and the place that they would leave. */
record PreemptionCandidate(VictimSet victims, Choice choice) {
    static final Comparator<PreemptionCandidate> ORDER =
            Comparator.comparing(PreemptionCandidate::victims).thenComparing(PreemptionCandidate::choice, Choice.ORDER);

    /** The cheapest on this node, or null. It has no victims if the replica has a place there as it is. */
    static @Nullable PreemptionCandidate on(
            NodeState node,
            ReplicaShape shape,
            OptionRanker ranker,
            VictimCandidates.View view,
            Predicate<List<Victim>> permitted) {
        EvaluationContext asking = view.preemptor.asking(shape.replica);
        Choice asItIs = ranker.best(asking, shape.request, node);
        if (asItIs != null) {
            return new PreemptionCandidate(VictimSet.NONE, asItIs);
        }
        Function<List<Victim>, @Nullable Choice> place =
                victims -> ranker.best(asking, shape.request, node.without(victims));
        VictimSet victims = new SubsetSearch(leaving -> place.apply(leaving) != null, permitted)
                .cheapest(view.withinLimit(view.on(node).victims()), Double.POSITIVE_INFINITY);
        return victims == null
                ? null
                : new PreemptionCandidate(victims, Objects.requireNonNull(place.apply(victims.victims())));
    }
}

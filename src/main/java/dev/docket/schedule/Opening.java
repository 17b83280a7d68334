package dev.docket.schedule;

import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Victim;
import dev.docket.kernel.VictimSearch;
import dev.docket.kernel.VictimSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Victims on one node, and the place that they would leave. */
record Opening(VictimSet victims, Choice choice) {
    static final Comparator<Opening> ORDER = (a, b) -> {
        int order = a.victims.compareTo(b.victims);
        return order != 0 ? order : Choice.ORDER.compare(a.choice, b.choice);
    };

    /** The cheapest on this node, or null. */
    static @Nullable Opening on(
            NodeState node,
            OptionRanker ranker,
            Situation asking,
            Ask ask,
            Supplier<List<Victim>> candidates,
            Predicate<List<Victim>> permitted) {
        Choice asItIs = ranker.best(asking, ask, node);
        if (asItIs != null) {
            return new Opening(VictimSet.NONE, asItIs);
        }
        Function<List<Victim>, @Nullable Choice> place = victims -> ranker.best(asking, ask, node.without(victims));
        VictimSet victims = new VictimSearch(leaving -> place.apply(leaving) != null, permitted)
                .cheapest(candidates.get(), Double.POSITIVE_INFINITY);
        return victims == null ? null : new Opening(victims, Objects.requireNonNull(place.apply(victims.victims())));
    }
}

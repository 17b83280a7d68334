package dev.docket.schedule.placement;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Offer;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Reading;
import dev.docket.kernel.NodeState;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.node.NodePool;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one ranking of all the nodes that a shape may use, where the rules offer any place on each of them.
 * @param scopes what the rules have read to say so
 * @param offer null unless the very same rules make it and rank it on each model, so that a place needs no further questions
 * @param holdsForAnyAmounts whether it is also that of the shapes which differ only in CPU, memory and counters
 */
record UniformRanking(
        Ranking ranking,
        Set<Reading.Scope> scopes,
        @Nullable Offer offer,
        boolean holdsForAnyAmounts) {
    /** Asks about one empty node of each model. Null unless the rules read no more than the model, and rank all alike. */
    static @Nullable UniformRanking probe(
            EvaluationContext asking, ReplicaShape shape, FreeRoom whenEmpty, OptionRanker ranker) {
        Ranking ranking = null;
        Set<List<Offer>> offers = new HashSet<>(2);
        boolean sameRules = true;
        boolean everyModel = true;
        ranker.read.clear();
        for (NodePool model : asking.cluster().inventory().byModel(shape.allowed)) {
            NodeState empty = whenEmpty.byName(model).firstFit(asking.job().index(), shape.request);
            if (empty == null) {
                everyModel = everyModel
                        && whenEmpty.byName(model).firstFit(asking.job().index(), shape.request.devicesOnly()) == null;
                continue;
            }
            Ranking its = ranker.rankingOfModel(asking, shape.request, empty);
            if (its == null || (ranking != null && !ranking.terms().equals(its.terms()))) {
                return null;
            }
            sameRules &= ranking == null || ranking.rules().equals(its.rules());
            offers.add(ranker.verdictOn(asking.on(empty.seenBy(shape.request))).offers());
            ranking = its;
        }
        Offer offer = sameRules && offers.size() == 1 && shape.request.devices() > 0
                ? offers.iterator().next().get(0)
                : null;
        return ranking == null
                ? null
                : new UniformRanking(
                        ranking,
                        EnumSet.copyOf(ranker.read),
                        offer,
                        everyModel && !ranker.read.contains(Reading.Scope.AMOUNTS));
    }
}

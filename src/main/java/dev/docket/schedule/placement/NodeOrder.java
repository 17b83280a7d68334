package dev.docket.schedule.placement;

import dev.docket.inquiry.OnLastNode;
import dev.docket.inquiry.PreferenceMet;
import dev.docket.inquiry.Quantity;
import dev.docket.inquiry.Ranking;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.state.node.NodeIndex;
import dev.docket.state.node.NodePool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of nodes under a ranking, where that order is the same whatever a replica asks for. */
record NodeOrder(List<Criterion> criteria) {
    private static final double[] NO_MORE = {};

    /** A term of the ranking without its rule's name, so that rankings which order alike are equal. */
    record Criterion(int step, double factor, Quantity.OfNode quantity) {}

    /** Null if the order of a ranking that holds for a whole model depends on the replica. */
    static @Nullable NodeOrder of(Ranking ranking) {
        List<Criterion> criteria = new ArrayList<>();
        for (Ranking.Term term : ranking.terms()) {
            boolean isPreference = term.quantity() == PreferenceMet.QUANTITY && term.factor() < 0;
            if (term.quantity() == PreferenceMet.QUANTITY && !isPreference) {
                return null;
            }
            if (term.quantity() != null
                    && !isPreference
                    && term.quantity() != OnLastNode.QUANTITY
                    && term.step() != Ranking.WITHIN_NODE) {
                // Two quantities at one step make a sum, in whose order the replica may have a part.
                boolean summed =
                        !criteria.isEmpty() && criteria.get(criteria.size() - 1).step() == term.step();
                if (summed || !(term.quantity() instanceof Quantity.OfNode quantity)) {
                    return null;
                }
                criteria.add(new Criterion(term.step(), term.factor(), quantity));
            }
        }
        return new NodeOrder(criteria);
    }

    /** Whether it holds only among nodes of one CPU capacity. */
    boolean isPerCpuCapacity() {
        return criteria.stream().anyMatch(criterion -> criterion.quantity().restsOnAmounts());
    }

    NodeIndex<double[]> index(Ledger ledger, NodePool pool) {
        return new NodeIndex<>(ledger, pool, node -> valueOf(0, node), this::keyOf, Arrays::compare);
    }

    /** The values after the first, of which most orders have none. */
    private double[] keyOf(NodeState node) {
        double[] key = criteria.size() <= 1 ? NO_MORE : new double[criteria.size() - 1];
        Arrays.setAll(key, i -> valueOf(i + 1, node));
        return key;
    }

    private double valueOf(int criterion, NodeState node) {
        // Adding zero turns a negative zero into the positive one, so that the two compare equal.
        return criterion < criteria.size()
                ? criteria.get(criterion).factor()
                                * criteria.get(criterion).quantity().before(node)
                        + 0.0
                : 0;
    }
}

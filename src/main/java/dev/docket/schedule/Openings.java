package dev.docket.schedule;

import dev.docket.inquiry.Situation;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Shortfall;
import dev.docket.kernel.Victim;
import dev.docket.kernel.VictimSearch;
import dev.docket.kernel.VictimSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The shortlist of nodes by the cheapest victims that would let a replica in. */
final class Openings extends Shortlist {
    /** Victims on one node, and the place that they would leave. */
    record Opening(VictimSet victims, Choice choice) {
        static final Comparator<Opening> ORDER = (a, b) -> {
            int order = a.victims.compareTo(b.victims);
            return order != 0 ? order : Choice.ORDER.compare(a.choice, b.choice);
        };
    }

    private final Part part;
    private final Options options;
    private final Candidates candidates;
    /** A node plays with a bound on its victims, and is searched only once it has won with that. */
    private final @Nullable VictimSet[] atLeast;

    private final @Nullable Opening[] searched;

    Openings(Books books, Options options, Candidates candidates, Part part) {
        super(books, part.lane);
        this.part = part;
        this.options = options;
        this.candidates = candidates;
        this.atLeast = new VictimSet[part.lane.nodes.length];
        this.searched = new Opening[part.lane.nodes.length];
    }

    /** Null if there is none, or none that can beat {@code rival}. */
    @Nullable
    Opening best(Situation asker, @Nullable Opening rival) {
        Situation asking = asker.asking(part.request);
        for (int winner = winner(asking); winner != NOBODY; winner = winner(asking)) {
            if (searched[winner] != null) {
                return searched[winner];
            }
            if (rival != null && rival.victims().compareTo(bound(winner)) < 0) {
                return null;
            }
            Opening opening = search(asking, node(winner));
            searched[winner] = opening;
            atLeast[winner] = opening == null ? null : opening.victims();
            replay(winner, opening != null);
        }
        return null;
    }

    @Override
    boolean enter(int position, NodeState node, Situation asking) {
        Shortfall shortfall = node.shortfall(asking.job().index(), part.ask);
        searched[position] = null;
        atLeast[position] = shortfall == null
                ? VictimSet.NONE
                : shortfall.lasting() ? null : candidates.on(node, asking).atLeast(part.ask);
        return atLeast[position] != null;
    }

    @Override
    boolean beats(int position, int other) {
        int order = bound(position).compareTo(bound(other));
        if (order != 0) {
            return order < 0;
        }
        Opening mine = searched[position];
        Opening theirs = searched[other];
        if (mine == null || theirs == null) {
            return mine == null && (theirs != null || position < other);
        }
        return Choice.ORDER.compare(mine.choice(), theirs.choice()) < 0;
    }

    private VictimSet bound(int position) {
        return Objects.requireNonNull(atLeast[position]);
    }

    private @Nullable Opening search(Situation asking, NodeState node) {
        Choice asItIs = options.best(asking, part.ask, node);
        if (asItIs != null) {
            return new Opening(VictimSet.NONE, asItIs);
        }
        Function<List<Victim>, @Nullable Choice> place =
                victims -> options.best(asking, part.ask, node.without(victims));
        VictimSet victims = new VictimSearch(leaving -> place.apply(leaving) != null)
                .cheapest(candidates.on(node, asking).victims(), Double.POSITIVE_INFINITY);
        return victims == null ? null : new Opening(victims, Objects.requireNonNull(place.apply(victims.victims())));
    }
}

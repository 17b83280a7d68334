package dev.docket.schedule;

import dev.docket.inquiry.Situation;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.VictimSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The shortlist of nodes by the cheapest victims that would let a replica in. */
final class OpeningShortlist extends Shortlist {
    private final Part part;
    private final OptionRanker ranker;
    private final VictimCandidates candidates;
    /** A node plays with a bound on its victims, and is searched only once it has won with that. */
    private final @Nullable VictimSet[] atLeast;

    private final @Nullable Opening[] searched;

    OpeningShortlist(Books books, OptionRanker ranker, VictimCandidates candidates, Part part) {
        super(books, part.lane);
        this.part = part;
        this.ranker = ranker;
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
            NodeState node = node(winner);
            Opening opening = Opening.on(
                    node,
                    ranker,
                    asking,
                    part.ask,
                    () -> candidates.seenBy(asking).on(node).victims(),
                    any -> true);
            searched[winner] = opening;
            atLeast[winner] = opening == null ? null : opening.victims();
            replay(winner, opening != null);
        }
        return null;
    }

    @Override
    boolean enter(int position, NodeState node, Situation asking) {
        searched[position] = null;
        atLeast[position] = candidates.seenBy(asking).atLeast(node, part.ask);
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
}

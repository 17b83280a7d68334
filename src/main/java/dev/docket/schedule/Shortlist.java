package dev.docket.schedule;

import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Knows the best node of a lane for one need. A tournament tree, in which only the nodes that changed play again. */
abstract class Shortlist {
    static final int NOBODY = -1;

    private final Ledger ledger;
    private final int[] nodes;
    private final RecentChanges changes;
    /** The position in the lane that wins each match. The final is at 1, and the second half holds the entrants. */
    private final int[] winners;

    private long seenUpTo = -1;

    Shortlist(Books books, Lane lane) {
        this.ledger = books.ledger;
        this.nodes = lane.nodes;
        this.changes = books.changes(lane);
        this.winners = new int[2 * Math.max(1, nodes.length)];
        this.winners[1] = NOBODY;
    }

    /** Rates a node, and says whether it takes part. An unchanged node must be rated as it was before. */
    abstract boolean enter(int position, NodeState node, Situation asking);

    /** Must tell any two entrants apart. */
    abstract boolean beats(int position, int other);

    final boolean upToDate() {
        return seenUpTo == changes.time();
    }

    /** The position of the best node, or {@link #NOBODY}. */
    final int winner(Situation asking) {
        if (seenUpTo < 0) {
            for (int position = 0; position < nodes.length; position++) {
                winners[nodes.length + position] = enter(position, node(position), asking) ? position : NOBODY;
            }
            playAll();
        } else {
            catchUp(asking);
        }
        seenUpTo = changes.time();
        return winners[1];
    }

    /** After one node's rating has changed. */
    final void replay(int position, boolean takesPart) {
        int match = nodes.length + position;
        int winner = takesPart ? position : NOBODY;
        while (winner != winners[match] || winner == position) {
            winners[match] = winner;
            match /= 2;
            if (match == 0) {
                break;
            }
            winner = play(match);
        }
    }

    final NodeState node(int position) {
        return ledger.node(nodes[position]);
    }

    private void catchUp(Situation asking) {
        // Past a quarter of the nodes, playing every match once is less work.
        int replays = nodes.length / 4 + 1;
        for (int position = changes.newest();
                changes.isAfter(position, seenUpTo);
                position = changes.before(position)) {
            boolean takesPart = enter(position, node(position), asking);
            if (replays-- > 0) {
                replay(position, takesPart);
            } else {
                winners[nodes.length + position] = takesPart ? position : NOBODY;
            }
        }
        if (replays < 0) {
            playAll();
        }
    }

    private void playAll() {
        for (int match = nodes.length - 1; match > 0; match--) {
            winners[match] = play(match);
        }
    }

    private int play(int match) {
        int first = winners[2 * match];
        int second = winners[2 * match + 1];
        return first == NOBODY || (second != NOBODY && beats(second, first)) ? second : first;
    }

    /** The first if they are equal. */
    static <T> @Nullable T better(@Nullable T first, @Nullable T second, Comparator<? super T> order) {
        return first == null || (second != null && order.compare(second, first) < 0) ? second : first;
    }
}

package dev.docket.schedule;

import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The best that any node of a lane has to offer. A tournament tree, in which only the nodes that changed play again. */
final class Shortlist<T> {
    private final Ledger ledger;
    private final Lane lane;
    private final RecentChanges changes;
    private final Comparator<T> order;
    private final List<@Nullable T> winners;
    private long seenUpTo = -1;

    /** The order must tell any two nodes apart. */
    Shortlist(Ledger ledger, Lane lane, RecentChanges changes, Comparator<T> order) {
        this.ledger = ledger;
        this.lane = lane;
        this.changes = changes;
        this.order = order;
        this.winners = new ArrayList<>(Collections.nCopies(2 * Math.max(1, lane.nodes.length), null));
    }

    /** {@code offer} must rate an unchanged node as it did before. Null if no node offers anything. */
    @Nullable
    T best(Function<NodeState, @Nullable T> offer) {
        int size = lane.nodes.length;
        if (seenUpTo < 0) {
            for (int position = 0; position < size; position++) {
                winners.set(size + position, offer.apply(ledger.node(lane.nodes[position])));
            }
            for (int match = size - 1; match > 0; match--) {
                winners.set(match, play(match));
            }
        } else if (seenUpTo < changes.time()) {
            changes.forEachSince(
                    seenUpTo, position -> replay(size + position, offer.apply(ledger.node(lane.nodes[position]))));
        }
        seenUpTo = changes.time();
        return winners.get(1);
    }

    private void replay(int leaf, @Nullable T entrant) {
        T winner = entrant;
        for (int match = leaf; winners.set(match, winner) != winner && match > 1; match /= 2) {
            winner = play(match / 2);
        }
    }

    private @Nullable T play(int match) {
        return better(winners.get(2 * match), winners.get(2 * match + 1), order);
    }

    /** The first if they are equal. */
    static <T> @Nullable T better(@Nullable T first, @Nullable T second, Comparator<? super T> order) {
        return first == null || (second != null && order.compare(second, first) < 0) ? second : first;
    }
}

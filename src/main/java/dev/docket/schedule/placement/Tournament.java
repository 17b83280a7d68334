package dev.docket.schedule.placement;

import dev.docket.inquiry.Ranking;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import dev.docket.state.node.NodePool;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The best of a pool's nodes for one shape, in a tournament that only changed nodes play again. It cannot answer for another
 * request as a {@link NodeIndex} can, but a change costs it far less.
 */
final class Tournament {
    private static final int NOBODY = -1;

    private final Ledger ledger;
    private final NodePool pool;
    private final @Nullable NodeState[] rated;
    private final @Nullable Rank[] ranks;

    /** A binary tree of positions in the pool, with its root at 1 and the nodes as its second half. */
    private final int[] winners;

    private long seen = -1;

    Tournament(Ledger ledger, NodePool pool) {
        this.ledger = ledger;
        this.pool = pool;
        this.rated = new NodeState[pool.size()];
        this.ranks = new Rank[pool.size()];
        this.winners = new int[2 * pool.size()];
        Arrays.fill(winners, NOBODY);
    }

    /** {@code rate} answers null for a node without a place, and must rate an unchanged node as it did before. */
    @Nullable RatedNode best(Function<NodeState, @Nullable Rank> rate) {
        long now = ledger.changes().time();
        if (seen < 0 || now - seen > pool.size()) {
            for (int position = 0; position < pool.size(); position++) {
                replay(position, rate);
            }
        } else {
            ledger.changes().forEachSince(seen, node -> replay(pool.positionOf(node), rate));
        }
        seen = now;
        int winner = winners[1];
        return winner == NOBODY
                ? null
                : new RatedNode(Objects.requireNonNull(rated[winner]), Objects.requireNonNull(ranks[winner]));
    }

    private void replay(int position, Function<NodeState, @Nullable Rank> rate) {
        NodeState node = position < 0 ? null : ledger.node(pool.node(position));
        if (node == null || node == rated[position]) {
            return;
        }
        rated[position] = node;
        ranks[position] = rate.apply(node);
        int slot = pool.size() + position;
        winners[slot] = ranks[position] == null ? NOBODY : position;
        for (slot /= 2; slot > 0; slot /= 2) {
            int winner = better(winners[2 * slot], winners[2 * slot + 1]);
            if (winner == winners[slot] && winner != position) {
                return;
            }
            winners[slot] = winner;
        }
    }

    /** Of equals the earlier, which has the lower name. */
    private int better(int one, int other) {
        if (one == NOBODY || other == NOBODY) {
            return Math.max(one, other);
        }
        int order = Ranking.BETWEEN_NODES.compare(ranks[one], ranks[other]);
        return order < 0 || (order == 0 && one < other) ? one : other;
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;

/** Knows the best node of a lane for one need. A tournament, in which only the nodes that changed play again. */
abstract class Shortlist {
    static final int NOBODY = -1;

    /** With this many to a heat, most changed nodes drop out at their first comparison. */
    private static final int HEAT = 8;

    private final Ledger ledger;
    private final int[] nodes;
    private final RecentChanges changes;
    /** For each stage, the position in the lane that holds each slot: first the entrants, and last the winner alone. */
    private final int[][] stages;

    private long seenUpTo = -1;

    Shortlist(Books books, Lane lane) {
        this.ledger = books.ledger;
        this.nodes = lane.nodes;
        this.changes = books.changes(lane);
        int count = 2;
        for (int size = nodes.length; size > HEAT; size = heats(size)) {
            count++;
        }
        this.stages = new int[count][];
        for (int stage = 0, size = nodes.length; stage < count; stage++, size = heats(size)) {
            stages[stage] = new int[size];
        }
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
            playAll(asking);
        } else {
            for (int position = changes.newest();
                    changes.isAfter(position, seenUpTo);
                    position = changes.before(position)) {
                replay(position, enter(position, node(position), asking));
            }
        }
        seenUpTo = changes.time();
        return stages[stages.length - 1][0];
    }

    /** After one node's rating has changed. */
    final void replay(int position, boolean takesPart) {
        int rising = takesPart ? position : NOBODY;
        stages[0][position] = rising;
        for (int stage = 1, slot = position / HEAT; stage < stages.length; stage++, slot /= HEAT) {
            int holder = stages[stage][slot];
            if (holder == position) {
                rising = heat(stages[stage - 1], slot);
            } else if (!wins(rising, holder)) {
                return;
            }
            stages[stage][slot] = rising;
        }
    }

    final NodeState node(int position) {
        return ledger.node(nodes[position]);
    }

    private void playAll(Situation asking) {
        for (int position = 0; position < nodes.length; position++) {
            stages[0][position] = enter(position, node(position), asking) ? position : NOBODY;
        }
        for (int stage = 1; stage < stages.length; stage++) {
            for (int slot = 0; slot < stages[stage].length; slot++) {
                stages[stage][slot] = heat(stages[stage - 1], slot);
            }
        }
    }

    private int heat(int[] entrants, int slot) {
        int best = NOBODY;
        for (int i = slot * HEAT; i < Math.min(entrants.length, (slot + 1) * HEAT); i++) {
            best = wins(entrants[i], best) ? entrants[i] : best;
        }
        return best;
    }

    private static int heats(int entrants) {
        return Math.max(1, (entrants + HEAT - 1) / HEAT);
    }

    private boolean wins(int position, int other) {
        return position != NOBODY && (other == NOBODY || beats(position, other));
    }
}

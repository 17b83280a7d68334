package dev.docket.schedule;

import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.NodeState;
import org.jspecify.annotations.Nullable;

/** The shortlist of nodes that can take a replica as they are. */
final class Places extends Shortlist {
    private final Part part;
    private final Options options;
    private final Floor floor;
    private final RankTable ranks;
    /** Where the rules have read no more of a node than its model, their ranking serves for the others of that model. */
    private final @Nullable Ranking[] byModel;

    private @Nullable Choice best;

    Places(Books books, Options options, Part part) {
        super(books, part.lane);
        this.part = part;
        this.options = options;
        this.floor = books.floor;
        this.ranks = new RankTable(part.lane.nodes.length);
        this.byModel = new Ranking[floor.models()];
    }

    @Nullable
    Choice best(Situation asker) {
        if (!upToDate()) {
            Situation asking = asker.asking(part.request);
            int winner = winner(asking);
            if (winner == NOBODY) {
                best = null;
            } else if (best == null || best.option().node() != node(winner)) {
                best = options.best(asking, part.ask, node(winner));
            }
        }
        return best;
    }

    @Override
    boolean enter(int position, NodeState node, Situation asking) {
        if (node.shortfall(asking.job().index(), part.ask) != null) {
            return false;
        }
        Ranking known = byModel[floor.model(node)];
        if (known != null) {
            ranks.set(position, known, node, part.request);
            return true;
        }
        Choice choice = options.best(asking, part.ask, node);
        if (choice == null) {
            return false;
        }
        byModel[floor.model(node)] = choice.holdsForModel() ? choice.ranking() : null;
        ranks.set(position, choice);
        return true;
    }

    @Override
    boolean beats(int position, int other) {
        return ranks.isBetter(position, other);
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.NodeState;
import org.jspecify.annotations.Nullable;

/** The shortlist of nodes that can take a replica as they are. */
final class PlaceShortlist extends Shortlist {
    private final Part part;
    private final OptionRanker ranker;
    private final Inventory inventory;
    private final RankTable ranks;
    // Where the rules have read no more of a node than its model, what they said serves for the others of that model.
    private final boolean[] anyPlaceByModel;
    private final @Nullable Ranking[] rankingByModel;

    private @Nullable Choice best;

    PlaceShortlist(Books books, OptionRanker ranker, Part part) {
        super(books, part.lane);
        this.part = part;
        this.ranker = ranker;
        this.inventory = books.inventory;
        this.ranks = new RankTable(part.lane.nodes.length);
        this.anyPlaceByModel = new boolean[inventory.models()];
        this.rankingByModel = new Ranking[inventory.models()];
    }

    @Nullable
    Choice best(Situation asker) {
        if (!upToDate()) {
            Situation asking = asker.asking(part.request);
            int winner = winner(asking);
            if (winner == NOBODY) {
                best = null;
            } else if (best == null || best.option().node() != node(winner)) {
                best = ranker.best(asking, part.ask, node(winner));
            }
        }
        return best;
    }

    @Override
    boolean enter(int position, NodeState whole, Situation asking) {
        NodeState node = whole.seenBy(part.ask);
        if (node.shortfall(asking.job().index(), part.ask) != null) {
            return false;
        }
        int model = inventory.model(node);
        Ranking known = rankingByModel[model];
        if (known == null || !anyPlaceByModel[model]) {
            Situation there = asking.on(node);
            Verdict.Candidate verdict = ranker.verdictOn(there);
            boolean anyPlace = ranker.reusesVerdicts() && OptionRanker.offersAnyPlace(verdict, part.ask);
            anyPlaceByModel[model] = anyPlace && verdict.holdsForModel();
            if (known == null || !anyPlace) {
                return enter(position, model, ranker.best(there, part.ask, verdict), anyPlace);
            }
        }
        ranks.set(position, known, node, asking);
        return true;
    }

    private boolean enter(int position, int model, @Nullable Choice choice, boolean anyPlace) {
        if (choice == null) {
            return false;
        }
        if (anyPlace && choice.ranking().holdsForModel()) {
            rankingByModel[model] = choice.ranking();
        }
        ranks.set(position, choice);
        return true;
    }

    @Override
    boolean beats(int position, int other) {
        return ranks.isBetter(position, other);
    }
}

package dev.docket.schedule;

import dev.docket.facts.Candidate;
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
    // Where the rules have read no more of a node than its model, what they said serves for the others of that model.
    private final boolean[] anyPlaceByModel;
    private final @Nullable Ranking[] rankingByModel;

    private @Nullable Choice best;

    Places(Books books, Options options, Part part) {
        super(books, part.lane);
        this.part = part;
        this.options = options;
        this.floor = books.floor;
        this.ranks = new RankTable(part.lane.nodes.length);
        this.anyPlaceByModel = new boolean[floor.models()];
        this.rankingByModel = new Ranking[floor.models()];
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
        int model = floor.model(node);
        boolean anyPlace = anyPlaceByModel[model] || askWhetherAnyPlace(asking, node);
        Ranking known = rankingByModel[model];
        if (anyPlace && known != null) {
            ranks.set(position, known, node, part.request);
            return true;
        }
        Choice choice = options.best(asking, part.ask, node);
        if (choice == null) {
            return false;
        }
        if (anyPlace && choice.ranking().holdsForModel()) {
            rankingByModel[model] = choice.ranking();
        }
        ranks.set(position, choice);
        return true;
    }

    private boolean askWhetherAnyPlace(Situation asking, NodeState node) {
        if (!options.reusesVerdicts()) {
            return false;
        }
        Candidate.Verdict verdict = options.verdictOn(asking, node);
        boolean anyPlace = Options.offersAnyPlace(verdict, part.ask);
        anyPlaceByModel[floor.model(node)] = anyPlace && verdict.holdsForModel();
        return anyPlace;
    }

    @Override
    boolean beats(int position, int other) {
        return ranks.isBetter(position, other);
    }
}

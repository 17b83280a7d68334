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
    boolean enter(int position, NodeState whole, Situation asking) {
        NodeState node = whole.seenBy(part.ask);
        if (node.shortfall(asking.job().index(), part.ask) != null) {
            return false;
        }
        int model = floor.model(node);
        Ranking known = rankingByModel[model];
        if (known == null || !anyPlaceByModel[model]) {
            Situation there = asking.on(node);
            Candidate.Verdict verdict = options.verdictOn(there);
            boolean anyPlace = options.reusesVerdicts() && Options.offersAnyPlace(verdict, part.ask);
            anyPlaceByModel[model] = anyPlace && verdict.holdsForModel();
            if (known == null || !anyPlace) {
                return enter(position, model, options.best(there, part.ask, verdict), anyPlace);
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

package dev.docket.schedule;

import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Ask;
import dev.docket.kernel.NodeState;

/** What the rules have against each node for one replica, in one look over a lane. */
final class Vetoes {
    private final OptionRanker ranker;
    private final Inventory inventory;
    private final Situation asking;
    private final Ask ask;
    private final boolean[] modelIsClear;

    Vetoes(Placer placer, Situation asking, Ask ask) {
        this.ranker = placer.ranker;
        this.inventory = placer.books.inventory;
        this.asking = asking;
        this.ask = ask;
        this.modelIsClear = new boolean[inventory.models()];
    }

    /** Rules are asked only of a node that has the room, so failing that they see it empty. */
    Remarks on(NodeState node) {
        if (modelIsClear[inventory.model(node)]) {
            return Remarks.NONE;
        }
        int job = asking.job().index();
        NodeState seen = node.shortfall(job, ask) == null ? node : inventory.emptyNodes.get(node.index());
        if (seen.shortfall(job, ask) != null) {
            return Remarks.NONE;
        }
        Verdict.Candidate verdict = ranker.verdictOn(asking.on(seen));
        modelIsClear[inventory.model(node)] = ranker.reusesVerdicts()
                && verdict.holdsForModel()
                && !verdict.vetoes().any();
        return verdict.vetoes();
    }
}

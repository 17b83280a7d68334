package dev.docket.schedule;

import dev.docket.facts.Candidate;
import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.kernel.NodeState;

/** What the rules have against each node for one replica, in one look over a lane. */
final class Vetoes {
    private final Options options;
    private final Floor floor;
    private final Situation asking;
    private final Ask ask;
    private final boolean[] modelIsClear;

    Vetoes(Placer placer, Situation asking, Ask ask) {
        this.options = placer.options;
        this.floor = placer.books.floor;
        this.asking = asking;
        this.ask = ask;
        this.modelIsClear = new boolean[floor.models()];
    }

    /** Rules are asked only of a node that has the room, so failing that they see it empty. */
    Remarks on(NodeState node) {
        if (modelIsClear[floor.model(node)]) {
            return Remarks.NONE;
        }
        int job = asking.job().index();
        NodeState seen = node.shortfall(job, ask) == null ? node : floor.emptyNodes.get(node.index());
        if (seen.shortfall(job, ask) != null) {
            return Remarks.NONE;
        }
        Candidate.Verdict verdict = options.verdictOn(asking.on(seen));
        modelIsClear[floor.model(node)] = options.reusesVerdicts()
                && verdict.holdsForModel()
                && !verdict.vetoes().any();
        return verdict.vetoes();
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.Memo;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A shortlist for each need, shared between the jobs that the rules cannot tell apart, within a bound on memory. */
final class Shortlists<S extends Shortlist> {
    /** What a shortlist weighs beside its nodes. */
    private static final int OVERHEAD_IN_NODES = 32;

    private final int mostRatedNodes;

    private final Function<Part, S> fresh;
    private final SharedWork<List<@Nullable S>> byPart;
    private int ratedNodes;

    Shortlists(int mostRatedNodes, Function<Part, S> fresh, Memo<?>... memos) {
        this.mostRatedNodes = mostRatedNodes;
        this.fresh = fresh;
        this.byPart = new SharedWork<>(ArrayList::new, memos);
    }

    S of(Situation asker, Part part) {
        List<@Nullable S> lists = byPart.of(asker);
        S list = part.index < lists.size() ? lists.get(part.index) : null;
        return list != null ? list : add(lists, part);
    }

    private S add(List<@Nullable S> lists, Part part) {
        while (lists.size() <= part.index) {
            lists.add(null);
            ratedNodes++;
        }
        S list = fresh.apply(part);
        lists.set(part.index, list);
        ratedNodes += part.lane.nodes.length + OVERHEAD_IN_NODES;
        if (ratedNodes > mostRatedNodes) {
            byPart.forget();
            ratedNodes = 0;
        }
        return list;
    }
}

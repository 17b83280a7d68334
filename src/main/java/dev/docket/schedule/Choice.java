package dev.docket.schedule;

import dev.docket.inquiry.Offer;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.Rank;
import dev.docket.model.Placement;
import java.util.Comparator;

/**
 * A place for one replica, with how the rules rank it.
 *
 * @param option the node and devices as the rules saw them
 */
record Choice(Situation option, Offer offer, Ranking ranking, Rank rank) {
    /** Best first. Nodes are numbered in order of name. */
    static final Comparator<Choice> ORDER = (a, b) -> {
        if (a.node() != b.node()) {
            int order = a.rank.compareUpTo(Ranking.WITHIN_NODE - 1, b.rank);
            return order != 0 ? order : Integer.compare(a.node(), b.node());
        }
        int order = a.rank.compareTo(b.rank);
        return order != 0 ? order : a.option.devices().compareTo(b.option.devices());
    };

    int node() {
        return option.node().index();
    }

    Placement placement() {
        return new Placement(
                option.node().spec().name(),
                option.devices().toList(),
                option.request().role(),
                offer.group());
    }

    Ledger.Spot spot() {
        return new Ledger.Spot(node(), option.devices());
    }
}

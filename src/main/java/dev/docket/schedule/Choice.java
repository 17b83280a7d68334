package dev.docket.schedule;

import dev.docket.inquiry.Offer;
import dev.docket.inquiry.Ranking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.Rank;
import dev.docket.model.Placement;
import java.util.Comparator;

/** A place for one replica, with how the rules rank it. */
record Choice(int node, DeviceSet devices, Offer offer, Ranking ranking, Rank rank) {
    /** Best first. Nodes are numbered in order of name. */
    static final Comparator<Choice> ORDER = (a, b) -> {
        if (a.node != b.node) {
            int order = a.rank.compareUpTo(Ranking.WITHIN_NODE - 1, b.rank);
            return order != 0 ? order : Integer.compare(a.node, b.node);
        }
        int order = a.rank.compareTo(b.rank);
        return order != 0 ? order : a.devices.compareTo(b.devices);
    };

    Placement placement(Floor floor, Part part) {
        return new Placement(
                floor.emptyNodes.get(node).spec().name(), devices.toList(), part.request.role(), offer.group());
    }

    Ledger.Spot spot() {
        return new Ledger.Spot(node, devices);
    }
}

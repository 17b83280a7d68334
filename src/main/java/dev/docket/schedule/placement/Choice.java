package dev.docket.schedule.placement;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Offer;
import dev.docket.inquiry.Ranking;
import dev.docket.kernel.Booking;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import dev.docket.model.Placement;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import java.util.Comparator;

/**
 * A place for one replica, with how the rules rank it.
 *
 * @param option the node and devices as the rules saw them
 */
public record Choice(EvaluationContext option, Offer offer, Ranking ranking, Rank rank) {
    /** Best first. */
    public static final Comparator<Choice> ORDER = (a, b) -> {
        if (a.node() != b.node()) {
            int order = Ranking.BETWEEN_NODES.compare(a.rank, b.rank);
            return order != 0 ? order : NodeState.BY_NAME.compare(a.option.node(), b.option.node());
        }
        int order = a.rank.compareTo(b.rank);
        order = order != 0 ? order : a.option.devices().compareTo(b.option.devices());
        return order != 0 ? order : Integer.compare(a.option.slot(), b.option.slot());
    };

    public int node() {
        return option.node().index();
    }

    public Placement placement() {
        return new Placement(
                option.node().spec().name(),
                option.devices().toList(),
                option.replica().role(),
                offer.group(),
                null,
                option.slot() == Booking.NO_SLOT ? null : option.slot(),
                option.node().peripheralsFor(option.replica().resources().selection(), option.devices()));
    }

    public Booking booking(JobState job, int replica, ReplicaShape shape) {
        return option.node().booking(job.index(), replica, shape.request, option.devices(), option.slot());
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.Offer;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Ask;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.NodeState;
import dev.docket.model.BadRules;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns what the rules offer on a node into places for a replica, and has the rules rank them. */
final class OptionRanker {
    private static final Offer NO_DEVICES = new Offer(Offer.Kind.ANY, null, null, "");

    private final Rules rules;

    OptionRanker(Rules rules) {
        this.rules = rules;
    }

    /** The best place on this node for the replica that {@code asking} is about, or null. */
    @Nullable
    Choice best(Situation asking, Ask ask, NodeState node) {
        if (node.shortfall(asking.job().index(), ask) != null) {
            return null;
        }
        Situation there = asking.on(node.seenBy(ask));
        return best(there, ask, verdictOn(there));
    }

    /** The same on a node that has the room, once the rules have said what they offer there. */
    @Nullable
    Choice best(Situation there, Ask ask, Verdict.Candidate verdict) {
        if (verdict.vetoes().any()) {
            return null;
        }
        if (ask.devices() == 0) {
            return rank(there, NO_DEVICES, DeviceSet.NONE);
        }
        Choice best = null;
        for (int i = 0; i < verdict.offers().size(); i++) {
            best = Best.of(best, bestOf(verdict.offers().get(i), there, ask), Choice.ORDER);
        }
        return best;
    }

    /** Whether the room alone gives the replica a place, with no group and on whichever devices have it. */
    static boolean offersAnyPlace(Verdict.Candidate verdict, Ask ask) {
        List<Offer> offers = verdict.offers();
        return !verdict.vetoes().any()
                && (ask.devices() == 0 || (offers.size() == 1 && offers.get(0).kind() == Offer.Kind.ANY));
    }

    Verdict.Candidate verdictOn(Situation there) {
        return rules.candidate.ask(there);
    }

    boolean reusesVerdicts() {
        return rules.candidate.remembers();
    }

    private @Nullable Choice bestOf(Offer offer, Situation there, Ask ask) {
        NodeState node = there.node();
        if (offer.kind() == Offer.Kind.EXACTLY) {
            DeviceSet devices = Objects.requireNonNull(offer.among());
            if (!node.canGive(ask, devices)) {
                throw BadRules.in(
                        offer.rule(),
                        "offers devices %s of node %s to job %s, which needs %d that are healthy and have the room"
                                .formatted(
                                        devices,
                                        node.spec().name(),
                                        there.job().spec().id(),
                                        ask.devices()));
            }
            return rank(there, offer, devices);
        }
        if (offer.kind() == Offer.Kind.FREE || (offer.kind() == Offer.Kind.ANY && !ask.partial())) {
            DeviceSet devices = node.lowest(ask.devices(), Ask.WHOLE, offer.among());
            return devices == null ? null : rank(there, offer, devices);
        }
        Choice best = null;
        for (int id = 0; id < node.spec().deviceCount(); id++) {
            int free = node.free(id);
            if (free >= ask.portion()
                    && (free < Ask.WHOLE || offer.kind() == Offer.Kind.ANY)
                    && firstOfItsLevel(node, id)) {
                best = Best.of(best, rank(there, offer, DeviceSet.of(id)), Choice.ORDER);
            }
        }
        return best;
    }

    private static boolean firstOfItsLevel(NodeState node, int device) {
        for (int id = device - 1; id >= 0; id--) {
            if (node.free(id) == node.free(device)) {
                return false;
            }
        }
        return true;
    }

    private Choice rank(Situation there, Offer offer, DeviceSet devices) {
        Situation option = there.taking(devices, offer.group());
        Ranking ranking = rules.option.ask(option);
        return new Choice(option, offer, ranking, ranking.in(option));
    }
}

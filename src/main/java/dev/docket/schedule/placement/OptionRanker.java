package dev.docket.schedule.placement;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Offer;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Reading;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Conflict;
import dev.docket.kernel.DeviceRoom;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.FitCheck;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.BadRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what the rules offer on a node into places for a replica, and has the rules rank them. */
public final class OptionRanker {
    private static final Offer NO_DEVICES = new Offer(Offer.Kind.ANY, null, null, "");

    /** What the verdicts have rested on since this was last cleared, which says where else they hold. */
    final Set<Reading.Scope> read = EnumSet.noneOf(Reading.Scope.class);

    private final PolicyRules rules;
    private final boolean measures;

    OptionRanker(PolicyRules rules) {
        this(rules, true);
    }

    /** Unless it {@code measures}, all places rank alike, and only the rules' verdicts on them are of use. */
    OptionRanker(PolicyRules rules, boolean measures) {
        this.rules = rules;
        this.measures = measures;
    }

    /** The best place on this node for the replica that {@code asking} is about, or null. */
    public @Nullable Choice best(EvaluationContext asking, ResourceRequest request, NodeState node) {
        return bestOf(all(asking, request, node));
    }

    /** The same, for a node that is known to admit the replica. The rules are asked only if {@code known} does not have their answers. */
    @Nullable Choice best(EvaluationContext asking, ResourceRequest request, NodeState node, @Nullable UniformRanking known) {
        if (known == null || known.offer() == null) {
            return best(asking, request, node);
        }
        List<Choice> places = new ArrayList<>(2);
        addPlaces(known.offer(), asking.on(node.seenBy(request)), request, known.ranking(), places);
        return bestOf(places);
    }

    private static @Nullable Choice bestOf(List<Choice> all) {
        return all.isEmpty() ? null : all.size() == 1 ? all.get(0) : Collections.min(all, Choice.ORDER);
    }

    /**
     * The ranking of every place on every node of this one's model, or null unless the rules offer any place there and read no
     * more of a node than its model. The node has the room.
     */
    @Nullable Ranking rankingOfModel(EvaluationContext asking, ResourceRequest request, NodeState node) {
        EvaluationContext there = asking.on(node.seenBy(request));
        Verdict.Candidate verdict = verdictOn(there);
        if (!node.goesByPortion(request)
                || !offersAnyPlace(verdict, request)
                || !Reading.Scope.holdForModel(verdict.scopes())) {
            return null;
        }
        Ranking ranking = rules.option.ask(there.taking(
                Objects.requireNonNull(FitCheck.lowestDevices(there.node(), request)), Booking.NO_SLOT, null));
        read.addAll(ranking.scopes());
        return ranking.holdsForModel() ? ranking : null;
    }

    /** For a node that has the room. Most offers need no ranking to tell. */
    boolean offersAPlace(EvaluationContext asking, ResourceRequest request, NodeState node) {
        return conflict(asking, request, node) == null
                && (offersAnyPlace(verdictOn(asking.on(node.seenBy(request))), request)
                        || !all(asking, request, node).isEmpty());
    }

    /** Why other replicas keep this one off the node, or null. */
    public static @Nullable Conflict conflict(EvaluationContext asking, ResourceRequest request, NodeState node) {
        return asking.ledger().neighbours().conflict(asking.job().index(), request, node);
    }

    /** Whether the rules keep the replica off every node of this one's model. False where that is not known. */
    boolean vetoesModel(EvaluationContext asking, ResourceRequest request, NodeState node) {
        if (!rules.candidate.remembers()) {
            return false;
        }
        Verdict.Candidate verdict = verdictOn(asking.on(node.seenBy(request)));
        return verdict.vetoes().any() && Reading.Scope.holdForModel(verdict.scopes());
    }

    /** Every place that the rules offer on this node. */
    List<Choice> all(EvaluationContext asking, ResourceRequest request, NodeState node) {
        if (node.shortfall(asking.job().index(), request) != null || conflict(asking, request, node) != null) {
            return List.of();
        }
        EvaluationContext there = asking.on(node.seenBy(request));
        Verdict.Candidate verdict = verdictOn(there);
        if (verdict.vetoes().any()) {
            return List.of();
        }
        if (request.devices() == 0) {
            return List.of(rank(there, NO_DEVICES, DeviceSet.NONE, Booking.NO_SLOT, null));
        }
        List<Choice> places = new ArrayList<>(2);
        for (int i = 0; i < verdict.offers().size(); i++) {
            addPlaces(verdict.offers().get(i), there, request, null, places);
        }
        return places;
    }

    /** Whether the room alone gives the replica a place, with no group and on whichever devices have it. */
    private static boolean offersAnyPlace(Verdict.Candidate verdict, ResourceRequest request) {
        List<Offer> offers = verdict.offers();
        return !verdict.vetoes().any()
                && (request.devices() == 0
                        || (offers.size() == 1 && offers.get(0).kind() == Offer.Kind.ANY));
    }

    /** For a node that has the room. */
    public Verdict.Candidate verdictOn(EvaluationContext there) {
        Verdict.Candidate verdict = rules.candidate.ask(there).in(there);
        read.addAll(verdict.scopes());
        return verdict;
    }

    private void addPlaces(
            Offer offer,
            EvaluationContext there,
            ResourceRequest request,
            @Nullable Ranking known,
            List<Choice> places) {
        NodeState node = there.node();
        if (offer.kind() == Offer.Kind.EXACTLY) {
            DeviceSet devices = Objects.requireNonNull(offer.among());
            if (!FitCheck.canGive(node, request, devices)) {
                // Rules cannot tell which devices go together for a selection, so such an offer is no mistake.
                if (request.selectsDevices() && devices.size() == request.devices()) {
                    return;
                }
                rules.refuse(
                        there.job(),
                        BadRules.in(
                                offer.rule(),
                                "offers devices %s of node %s to job %s, which needs %d that are healthy and have the room"
                                        .formatted(
                                                devices,
                                                node.spec().name(),
                                                there.job().spec().id(),
                                                request.devices())));
                return;
            }
            addStarts(offer, there, request, devices, known, places);
        } else if (offer.kind() == Offer.Kind.FREE || (offer.kind() == Offer.Kind.ANY && !request.partial())) {
            DeviceSet devices = FitCheck.lowestFreeDevices(node, request, offer.among());
            if (devices != null) {
                addStarts(offer, there, request, devices, known, places);
            }
        } else if (!node.goesByPortion(request)) {
            Set<DeviceRoom> seen = new HashSet<>();
            node.ids()
                    .filter(id -> (node.free(id) < ResourceRequest.WHOLE || offer.kind() == Offer.Kind.ANY)
                            && seen.add(node.room(id)))
                    .forEach(id -> addStarts(offer, there, request, DeviceSet.of(id), known, places));
        } else {
            for (int id = 0; id < node.idsEnd(); id++) {
                int free = node.free(id);
                if (free >= request.portion()
                        && (free < ResourceRequest.WHOLE || offer.kind() == Offer.Kind.ANY)
                        && firstOfItsLevel(node, id)) {
                    places.add(rank(there, offer, DeviceSet.of(id), Booking.NO_SLOT, known));
                }
            }
        }
    }

    private void addStarts(
            Offer offer,
            EvaluationContext there,
            ResourceRequest request,
            DeviceSet devices,
            @Nullable Ranking known,
            List<Choice> places) {
        if (there.node().goesByPortion(request)) {
            places.add(rank(there, offer, devices, Booking.NO_SLOT, known));
        } else {
            there.node()
                    .room(devices.get(0))
                    .starts(request)
                    .forEach(start -> places.add(rank(there, offer, devices, start, known)));
        }
    }

    private static boolean firstOfItsLevel(NodeState node, int device) {
        for (int id = device - 1; id >= 0; id--) {
            if (node.free(id) == node.free(device)) {
                return false;
            }
        }
        return true;
    }

    private Choice rank(EvaluationContext there, Offer offer, DeviceSet devices, int slot, @Nullable Ranking known) {
        EvaluationContext option = there.taking(devices, slot, offer.group());
        Ranking ranking = known != null ? known : rules.option.ask(option);
        read.addAll(ranking.scopes());
        return new Choice(option, offer, ranking, measures ? ranking.in(option) : Rank.ZERO);
    }
}

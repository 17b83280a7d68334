package dev.docket.schedule.action;

import dev.docket.inquiry.ByJobClass;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ReservationPreview;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.Choice;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.ReplicaCount;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.JobState;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A holder's earliest start, and the place that it would take then. Both follow the jobs that are backfilled meanwhile. */
final class Forecast {
    final Instant at;

    private final Placer placer;
    private final Ledger ledger;
    private final Exits exits;
    private final JobState holder;
    private final List<Plan> plans;
    private final Headroom headroom;
    private final ByJobClass<Object> holderClasses;
    private final Predicate<Booking> isGone;

    /** What has been worked out for the time of the start. Null until it is needed, and once it is out of date. */
    private @Nullable Outlook outlook;

    private long seen;

    /**
     * The cluster at the time of the start.
     *
     * @param place null if the holder no longer fits then
     * @param lastingJobs those that will still run then, on the nodes that the holder could use
     * @param holderClass stands for all that the rules have read of the holder to choose that place
     */
    private record Outlook(
            @Nullable Assignment assignment,
            ReservationPreview.@Nullable Reservation place,
            Set<Integer> nodes,
            ReplicaCount room,
            Set<Integer> lastingJobs,
            Object holderClass,
            int version,
            int releases) {}

    Forecast(SchedulingContext context, Exits exits, JobState holder, List<Plan> plans, Headroom headroom, Instant at) {
        this.at = at;
        this.placer = context.placer();
        this.ledger = placer.ledger;
        this.exits = exits;
        this.holder = holder;
        this.plans = plans;
        this.headroom = headroom;
        this.holderClasses = new ByJobClass<>(
                Object::new, context.rules().candidate, context.rules().option, context.rules().domain);
        this.isGone = booking -> exits.isGoneBy(booking, at);
    }

    /** Null if the holder no longer fits at that time. */
    ReservationPreview.@Nullable Reservation place() {
        Outlook known = outlook();
        // Domains are ranked as they are now, so any start can change which of several the holder would take.
        if (choosesDomains(known) && known.version() != placer.cluster.version()) {
            outlook = null;
        }
        return outlook().place();
    }

    /** Whether the holder would no longer fit at that time with this job in this place. */
    boolean isDelayedBy(JobState job, Assignment place) {
        Outlook then = outlook();
        if (!headroom.hasLimits()
                && !plans.get(0).isConstrained()
                && then.assignment() != null
                && place.choices().stream().noneMatch(choice -> then.nodes().contains(choice.node()))) {
            return false;
        }
        try (Transaction trial = ledger.begin()) {
            place.bookings(job).forEach(trial::adopt);
            place.choices().forEach(choice -> then.room().update(later(choice.node())));
            if (!then.room().mayFit()) {
                return true;
            }
            List<Victim> gone = exits.goneBy(at);
            return !atItsTime(() -> placer.fits(
                    holder,
                    plans.stream()
                            .filter(plan -> headroom.admitsBeside(plan, gone, job, place.plan()))
                            .toList(),
                    gone));
        }
    }

    private boolean choosesDomains(Outlook known) {
        Network network = plans.get(0).network;
        return network.choosesInside()
                || (!network.ties().isEmpty() && known.room().leavesAChoice());
    }

    private <T> T atItsTime(Supplier<T> work) {
        return placer.cluster.time().lookingAheadTo(at, work);
    }

    private Outlook outlook() {
        return atItsTime(this::renewOutlook);
    }

    private Outlook renewOutlook() {
        Object holderClass = holderClasses.of(placer.about(holder));
        Outlook known = outlook;
        boolean mayLast =
                !plans.get(0).isConstrained() || (known != null && known.version() == placer.cluster.version());
        if (known != null
                && mayLast
                && known.holderClass() == holderClass
                && known.releases() == placer.cluster.releases()) {
            ledger.changes().forEachSince(seen, node -> follow(known, node));
        } else {
            outlook = null;
        }
        if (outlook == null) {
            List<Victim> gone = exits.goneBy(at);
            // What a holder only prefers keeps no other job waiting.
            Assignment its = placer.findAnywhere(holder, headroom.admitted(plans, gone), gone, plan -> 0);
            ReplicaCount room = new ReplicaCount(placer, holder, plans, gone);
            outlook = new Outlook(
                    its,
                    its == null ? null : new ReservationPreview.Reservation(its.bookings(holder), isGone),
                    its == null
                            ? Set.of()
                            : its.choices().stream().map(Choice::node).collect(Collectors.toSet()),
                    room,
                    room.nodes().stream()
                            .flatMap(node -> Arrays.stream(later(node).jobs()).boxed())
                            .collect(Collectors.toSet()),
                    holderClass,
                    placer.cluster.version(),
                    placer.cluster.releases());
        }
        seen = ledger.changes().time();
        return outlook;
    }

    /** A job that outlasts the start can change the holder's best place only from a node that the holder could use. */
    private void follow(Outlook known, int node) {
        NodeState then = later(node);
        known.room().update(then);
        if (known.room().nodes().contains(node)
                && !Arrays.stream(then.jobs()).allMatch(known.lastingJobs()::contains)) {
            outlook = null;
        }
    }

    private NodeState later(int node) {
        return ledger.node(node).without(isGone);
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.kernel.Ask;
import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import dev.docket.kernel.Victim;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Victims that are still stopping, and the room that is reserved for the jobs that wait for them. */
final class Handovers {
    /** A booking for each replica of the plan. */
    record Reservation(Plan plan, List<Booking> bookings) {}

    private final Books books;
    private final Placer placer;
    private final Map<String, List<Victim>> stoppingFor = new HashMap<>();

    Handovers(Placer placer) {
        this.books = placer.books;
        this.placer = placer;
    }

    /** As a victim it costs nothing: it goes in any case. */
    static Victim asVictim(JobState stopping) {
        return new Victim(stopping.index(), -Double.MAX_VALUE, Rank.ZERO);
    }

    /** Takes in what the snapshot says. A stated place comes before one that must be found again. */
    void enter(List<JobState> running, List<Queued> queue, List<String> warnings) {
        for (JobState job : running) {
            String preemptor = job.stoppingFor();
            if (preemptor != null) {
                stop(job, preemptor);
            }
        }
        Set<String> awaited = new TreeSet<>(stoppingFor.keySet());
        for (Queued queued : queue) {
            if (!queued.job.spec().reserved().isEmpty()) {
                reserveAsStated(queued);
            }
            queued.awaitsVictims =
                    !awaited.isEmpty() && awaited.remove(queued.job.spec().id());
        }
        for (Queued queued : queue) {
            if (queued.awaitsVictims && queued.reservation == null) {
                queued.inHandover = true;
                reserve(queued, queued.prospects.plans(), victimsOf(queued));
            }
        }
        if (!awaited.isEmpty()) {
            books.cluster.jobs().forEach(job -> awaited.remove(job.spec().id()));
        }
        awaited.forEach(id ->
                warnings.add(Wording.stoppingForNobody(ids(stoppingFor.getOrDefault(id, List.of())), id)));
    }

    /** Reserves the place that the victims will leave. False if the job would not fit even so. */
    boolean reserve(Queued queued, List<Plan> plans, List<Victim> victims) {
        Placer.Placed placed = placer.reserve(queued.job, plans, victims);
        if (placed != null) {
            reserved(queued, placed.plan());
        }
        return placed != null;
    }

    void stop(JobState victim, String preemptor) {
        victim.stopFor(preemptor);
        stoppingFor.computeIfAbsent(preemptor, unused -> new ArrayList<>()).add(asVictim(victim));
    }

    /** Opens a job's reserved room for the length of its own turn. */
    void lift(Queued queued) {
        if (queued.reservation != null) {
            books.ledger.release(queued.job.index());
            books.cluster.released(queued.job);
        }
    }

    /** After a turn in which the job did not start. False if nobody is left to wait for there, which ends the reservation. */
    boolean restore(Queued queued) {
        Reservation reservation = Objects.requireNonNull(queued.reservation);
        if (stoppingOn(reservation.bookings().stream().map(Booking::node)).isEmpty()) {
            queued.reservation = null;
            return false;
        }
        reservation.bookings().forEach(books.ledger::adopt);
        books.cluster.reserved(queued.job);
        return true;
    }

    Finding finding(Queued queued) {
        List<String> nodes =
                placements(queued).stream().map(Placement::node).distinct().toList();
        List<Victim> awaited = queued.reservation == null
                ? victimsOf(queued)
                : stoppingOn(queued.reservation.bookings().stream().map(Booking::node));
        return new Finding(Reason.AWAITING_VICTIMS, Wording.awaiting(ids(awaited), nodes), List.of());
    }

    List<Placement> placements(Queued queued) {
        List<Placement> placements = new ArrayList<>();
        Reservation reservation = queued.reservation;
        for (int i = 0; reservation != null && i < reservation.bookings().size(); i++) {
            Booking booking = reservation.bookings().get(i);
            String node = books.ledger.node(booking.node()).spec().name();
            placements.add(new Placement(
                    node,
                    booking.devices().toList(),
                    reservation.plan().replicas.get(i).request.role(),
                    null));
        }
        return placements;
    }

    private void reserveAsStated(Queued queued) {
        List<Placement> stated = queued.job.spec().reserved();
        List<Victim> leaving = stoppingOn(
                stated.stream().map(place -> books.floor.emptyNode(place.node()).index()));
        for (Plan plan : queued.prospects.plans()) {
            Map<Optional<String>, Deque<Placement>> byRole = stated.stream()
                    .collect(Collectors.groupingBy(
                            place -> Optional.ofNullable(place.role()), Collectors.toCollection(ArrayDeque::new)));
            Ledger.Chooser asStated = replica -> {
                Part part = plan.replicas.get(replica);
                Deque<Placement> left = byRole.get(Optional.ofNullable(part.request.role()));
                return left == null || left.isEmpty() ? null : spotIfFree(queued.job, part.ask, left.remove());
            };
            if (books.ledger.reserve(queued.job.index(), plan.asks, leaving, asStated)) {
                reserved(queued, plan);
                return;
            }
        }
    }

    private Ledger.@Nullable Spot spotIfFree(JobState job, Ask ask, Placement place) {
        NodeState node = books.ledger.node(books.floor.emptyNode(place.node()).index());
        DeviceSet devices = DeviceSet.of(place.devices());
        return node.shortfall(job.index(), ask) == null && node.canGive(ask, devices)
                ? new Ledger.Spot(node.index(), devices)
                : null;
    }

    private void reserved(Queued queued, Plan plan) {
        queued.reservation = new Reservation(plan, List.copyOf(books.ledger.bookingsOf(queued.job.index())));
        queued.inHandover = true;
        books.cluster.reserved(queued.job);
    }

    private List<Victim> victimsOf(Queued queued) {
        return stoppingFor.getOrDefault(queued.job.spec().id(), List.of());
    }

    private List<Victim> stoppingOn(Stream<Integer> nodes) {
        return nodes.distinct()
                .flatMap(node -> books.cluster.jobsOn(books.ledger.node(node)).stream())
                .filter(job -> job.stoppingFor() != null)
                .distinct()
                .map(Handovers::asVictim)
                .toList();
    }

    private List<String> ids(List<Victim> victims) {
        return victims.stream()
                .map(victim -> books.cluster.job(victim.job()).spec().id())
                .toList();
    }
}

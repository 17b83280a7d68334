package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.kernel.Ask;
import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Victim;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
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
    private final Books books;
    private final Placer placer;
    private final Map<String, List<Victim>> stoppingFor = new HashMap<>();

    Handovers(Placer placer) {
        this.books = placer.books;
        this.placer = placer;
    }

    /** Takes in what the snapshot says. A stated place comes before one that must be found again. */
    void enter(List<JobState> running, List<Queued> queue, List<String> warnings) {
        for (JobState job : running) {
            String preemptor = job.stoppingFor();
            if (preemptor != null) {
                await(preemptor, job.index(), Victim.WHOLE);
            }
            List<Placement> replicas =
                    Objects.requireNonNull(job.spec().running()).placements();
            for (int replica = 0; replica < replicas.size(); replica++) {
                String taker = replicas.get(replica).stoppingFor();
                if (taker != null) {
                    await(taker, job.index(), replica);
                }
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
        boolean kept = placer.reserve(queued.job, plans, victims);
        if (kept) {
            reserved(queued);
        }
        return kept;
    }

    /** After the ledger has marked it as leaving. */
    void stop(Victim victim, String preemptor) {
        JobState job = books.cluster.job(victim.job());
        if (victim.isWhole()) {
            job.stopFor(preemptor);
        }
        books.cluster.recount(job);
    }

    /** Also for a victim that is stopping for another job, if this one needs it gone as well. */
    void await(String preemptor, int job, int replica) {
        stoppingFor.computeIfAbsent(preemptor, unused -> new ArrayList<>()).add(Victim.leaving(job, replica));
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
        List<Booking> reservation = Objects.requireNonNull(queued.reservation);
        if (awaited(queued).isEmpty()) {
            queued.reservation = null;
            return false;
        }
        reservation.forEach(books.ledger::adopt);
        books.cluster.reserved(queued.job);
        return true;
    }

    CitedReason reason(Queued queued) {
        List<String> nodes =
                placements(queued).stream().map(Placement::node).distinct().toList();
        return new CitedReason(Reason.AWAITING_VICTIMS, Wording.awaiting(ids(awaited(queued)), nodes), List.of());
    }

    List<Placement> placements(Queued queued) {
        return queued.reservation == null
                ? List.of()
                : queued.reservation.stream().map(books::placement).toList();
    }

    /** Those on its place, or else those that it has evicted elsewhere to stay within a quota. */
    private List<Victim> awaited(Queued queued) {
        if (queued.reservation == null) {
            return victimsOf(queued);
        }
        List<Victim> onItsPlace = stoppingOn(queued.reservation.stream().map(Booking::node));
        return onItsPlace.isEmpty() && queued.job.account() != null ? victimsOf(queued) : onItsPlace;
    }

    private void reserveAsStated(Queued queued) {
        List<Placement> stated = queued.job.spec().reserved();
        List<Victim> leaving = stoppingOn(stated.stream()
                .map(place -> books.inventory.emptyNode(place.node()).index()));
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
                reserved(queued);
                return;
            }
        }
    }

    private Ledger.@Nullable Spot spotIfFree(JobState job, Ask ask, Placement place) {
        NodeState node =
                books.ledger.node(books.inventory.emptyNode(place.node()).index());
        DeviceSet devices = place.devices().isEmpty()
                ? node.seenBy(ask).lowest(ask.devices(), ask.portion(), null)
                : DeviceSet.of(place.devices());
        return devices == null ? null : books.spotIfFree(job, ask, node.index(), devices);
    }

    private void reserved(Queued queued) {
        queued.reservation = books.ledger.copyOfBookings(queued.job.index());
        queued.inHandover = true;
        books.cluster.reserved(queued.job);
    }

    private List<Victim> victimsOf(Queued queued) {
        return stoppingFor.getOrDefault(queued.job.spec().id(), List.of());
    }

    private List<Victim> stoppingOn(Stream<Integer> nodes) {
        Set<Integer> here = nodes.collect(Collectors.toCollection(LinkedHashSet::new));
        return here.stream()
                .flatMap(node -> books.cluster.jobsOn(books.ledger.node(node)).stream())
                .distinct()
                .flatMap(job -> job.stoppingFor() != null
                        ? Stream.of(Victim.leaving(job.index(), Victim.WHOLE))
                        : job.bookings().stream()
                                .filter(replica ->
                                        replica.phase() == Booking.Phase.LEAVING && here.contains(replica.node()))
                                .map(replica -> Victim.leaving(job.index(), replica.replica())))
                .toList();
    }

    private List<String> ids(List<Victim> victims) {
        return victims.stream()
                .map(victim -> (victim.isWhole() ? "" : "part of ")
                        + books.cluster.job(victim.job()).spec().id())
                .distinct()
                .toList();
    }
}

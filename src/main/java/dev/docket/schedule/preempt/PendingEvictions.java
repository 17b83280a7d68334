package dev.docket.schedule.preempt;

import dev.docket.inquiry.CitedReason;
import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.FitCheck;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.model.JobSpec;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.schedule.diagnose.Wording;
import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.queue.JobQueue;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Victims that are still stopping, and the room that is reserved for the jobs that wait for them. For one round. */
public final class PendingEvictions {
    private final Placer placer;
    private final ClusterState cluster;
    private final Ledger ledger;
    private boolean any;
    private final Map<String, List<Victim>> stoppingFor = new TreeMap<>();

    public PendingEvictions(Placer placer) {
        this.placer = placer;
        this.cluster = placer.cluster;
        this.ledger = placer.ledger;
    }

    /**
     * Takes in what the jobs' specs say. A stated place comes before one that must be found again.
     *
     * @param involved the jobs that are stopping, whole or in part, or that have a place reserved; in snapshot order
     * @param byId answers null for an id that no job has
     * @return warnings about victims that stop for such an id
     */
    public List<String> enter(
            Collection<JobState> involved, JobQueue queue, Function<String, @Nullable JobState> byId) {
        any = !involved.isEmpty();
        Set<QueuedJob> waiting = new TreeSet<>(QueuedJob.ORDER);
        for (JobState job : involved) {
            noteStopping(job);
            Optional.ofNullable(queue.entryOf(job))
                    .filter(PendingEvictions::isReady)
                    .ifPresent(waiting::add);
        }
        List<String> warnings = new ArrayList<>();
        stoppingFor.forEach((id, victims) -> {
            JobState preemptor = byId.apply(id);
            QueuedJob queued = preemptor == null ? null : queue.entryOf(preemptor);
            if (preemptor == null) {
                warnings.add(Wording.stoppingForNobody(ids(victims), id));
            } else if (queued != null && isReady(queued)) {
                queued.awaitsVictims = true;
                queued.inHandover = true;
                waiting.add(queued);
            }
        });
        waiting.stream()
                .filter(queued -> !queued.job.spec().reserved().isEmpty())
                .forEach(this::reserveAsStated);
        involved.stream()
                .filter(job -> job.stoppingFor() != null && job.running())
                .forEach(this::keepStatedPlace);
        for (QueuedJob queued : waiting) {
            Assignment place = queued.awaitsVictims && queued.reservation == null
                    ? placer.find(queued.job, queued.prospects.plans(), victimsOf(queued))
                    : null;
            if (place != null) {
                reserve(queued, place.bookings(queued.job), victimsOf(queued));
            }
        }
        return warnings;
    }

    /** Whether any job has had to do with victims that are stopping. */
    public boolean any() {
        return any;
    }

    /** Reserves a place and has the victims begin to stop, but for those that are stopping already. */
    public void begin(QueuedJob queued, Assignment place, List<Victim> victims, List<Victim> running) {
        any = true;
        String preemptor = queued.job.spec().id();
        victims.forEach(victim -> victim.replicas().forEach(replica -> await(preemptor, victim.job(), replica)));
        running.stream()
                .filter(Victim::isWhole)
                .forEach(victim -> cluster.job(victim.job()).stopFor(preemptor));
        queued.awaitsVictims |= !running.isEmpty();
        reserve(queued, place.bookings(queued.job), victims);
    }

    /** Has a running job begin to stop, with nobody waiting for it yet. */
    public void recall(JobState job, JobSpec.Fate fate) {
        any = true;
        job.stopTo(fate);
        try (Transaction transaction = ledger.begin()) {
            transaction.reserve(List.of(), List.of(Victim.leaving(job.index(), Victim.WHOLE)));
            transaction.commit();
        }
    }

    /** Keeps the new place of a job that has begun to stop in order to move. */
    public void keepPlace(Move move) {
        keepPlace(move.job(), move.place().bookings(move.job()));
    }

    /** Whether victims have yet to leave the place that is reserved for the job. */
    public boolean awaitsAny(QueuedJob queued) {
        return !awaited(queued).isEmpty();
    }

    /** Opens a job's reserved room for the length of its own turn. */
    public void lift(QueuedJob queued) {
        try (Transaction transaction = ledger.begin()) {
            transaction.release(queued.job.index());
            transaction.commit();
        }
    }

    /** After a turn in which the job did not start. False if nobody is left to wait for there, which ends the reservation. */
    public boolean restore(QueuedJob queued) {
        if (!awaitsAny(queued)) {
            queued.reservation = null;
            return false;
        }
        try (Transaction transaction = ledger.begin()) {
            Objects.requireNonNull(queued.reservation).forEach(transaction::adopt);
            transaction.commit();
        }
        return true;
    }

    public CitedReason reason(QueuedJob queued) {
        List<String> nodes =
                placements(queued).stream().map(Placement::node).distinct().toList();
        return new CitedReason(Reason.AWAITING_VICTIMS, Wording.awaiting(ids(awaited(queued)), nodes), List.of());
    }

    public List<Placement> placements(QueuedJob queued) {
        return queued.reservation == null
                ? List.of()
                : queued.reservation.stream().map(cluster::placement).toList();
    }

    private void keepStatedPlace(JobState job) {
        List<Booking> place = new ArrayList<>();
        for (Placement at : job.spec().reserved()) {
            NodeState empty = cluster.inventory().emptyNode(cluster.inventory().indexOf(at.node()));
            // The replicas of one role may differ in device type.
            job.bookings().stream()
                    .filter(replica -> Objects.equals(replica.request().role(), at.role()))
                    .min(Comparator.comparing(replica -> empty.shortfall(job.index(), replica.request()) != null))
                    .ifPresent(like -> place.add(StatedPlaces.booking(
                            empty, job.index(), place.size(), like.request(), DeviceSet.of(at.devices()), at)));
        }
        if (!place.isEmpty()) {
            keepPlace(job, place);
        }
    }

    /** Keeps nothing unless the place is free once those who are stopping there have left. */
    private void keepPlace(JobState job, List<Booking> place) {
        int standIn = cluster.standInFor(job).index();
        List<Booking> kept = place.stream().map(at -> at.of(standIn)).toList();
        List<Victim> leaving = stoppingOn(kept.stream().map(Booking::node));
        try (Transaction transaction = ledger.begin()) {
            if (transaction.reserve(kept, leaving)) {
                transaction.commit();
            }
        }
    }

    private void noteStopping(JobState job) {
        JobSpec.Running running = job.spec().running();
        if (running != null && running.stoppingFor() != null) {
            await(running.stoppingFor(), job.index(), Victim.WHOLE);
        }
        for (int replica = 0; running != null && replica < running.placements().size(); replica++) {
            String taker = running.placements().get(replica).stoppingFor();
            if (taker != null) {
                await(taker, job.index(), replica);
            }
        }
    }

    private void await(String preemptor, int job, int replica) {
        stoppingFor.computeIfAbsent(preemptor, unused -> new ArrayList<>()).add(Victim.leaving(job, replica));
    }

    private void reserve(QueuedJob queued, List<Booking> place, List<Victim> victims) {
        try (Transaction transaction = ledger.begin()) {
            transaction.reserve(place, victims);
            transaction.commit();
        }
        queued.reservation = queued.job.bookings();
        queued.inHandover = true;
    }

    /** Those on its place, or else those that it has evicted elsewhere to stay within a quota or to meet a constraint. */
    private List<Victim> awaited(QueuedJob queued) {
        if (queued.reservation == null) {
            return victimsOf(queued);
        }
        List<Victim> onItsPlace = stoppingOn(queued.reservation.stream().map(Booking::node));
        return onItsPlace.isEmpty() && (queued.job.account() != null || isConstrained(queued))
                ? victimsOf(queued)
                : onItsPlace;
    }

    private void reserveAsStated(QueuedJob queued) {
        List<Victim> onItsPlace = stoppingOn(queued.job.spec().reserved().stream()
                .map(place -> cluster.inventory().indexOf(place.node())));
        List<Victim> leaving = isConstrained(queued) ? SubsetSearch.join(onItsPlace, victimsOf(queued)) : onItsPlace;
        queued.prospects.plans().stream()
                .flatMap(plan -> Stream.of(
                                plan.needing(queued.job.spec().reserved().size() - plan.replicas.size()), plan)
                        .distinct())
                .map(plan -> asStated(queued.job, plan, leaving))
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(place -> reserve(queued, place, leaving));
    }

    /** Null unless the plan fits the job's stated place once the victims have left. */
    private @Nullable List<Booking> asStated(JobState job, Plan plan, List<Victim> leaving) {
        Map<Optional<String>, Deque<Placement>> byRole = job.spec().reserved().stream()
                .collect(Collectors.groupingBy(
                        place -> Optional.ofNullable(place.role()), Collectors.toCollection(ArrayDeque::new)));
        try (Transaction trial = ledger.begin()) {
            trial.evict(leaving);
            for (int replica = 0; replica < plan.replicas.size(); replica++) {
                ResourceRequest request = plan.replicas.get(replica).request;
                Placement place = byRole.getOrDefault(Optional.ofNullable(request.role()), new ArrayDeque<>())
                        .poll();
                if (place == null) {
                    return null;
                }
                NodeState node = ledger.node(cluster.inventory().indexOf(place.node()));
                DeviceSet devices = place.devices().isEmpty()
                        ? FitCheck.lowestDevices(node.seenBy(request), request)
                        : DeviceSet.of(place.devices());
                if (devices == null
                        || !trial.allocate(StatedPlaces.booking(node, job.index(), replica, request, devices, place))) {
                    return null;
                }
            }
            return ledger.bookingsOf(job.index());
        }
    }

    /** A job that has been postponed since it chose its victims, as by a hold, must not start on their room. */
    private static boolean isReady(QueuedJob queued) {
        return queued.postponement == null;
    }

    private static boolean isConstrained(QueuedJob queued) {
        return queued.prospects.plans().stream().anyMatch(Plan::isConstrained);
    }

    private List<Victim> victimsOf(QueuedJob queued) {
        return stoppingFor.getOrDefault(queued.job.spec().id(), List.of());
    }

    private List<Victim> stoppingOn(Stream<Integer> nodes) {
        Set<Integer> here = nodes.collect(Collectors.toCollection(LinkedHashSet::new));
        return here.stream()
                .flatMap(node -> cluster.jobsOn(ledger.node(node)).stream())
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
                        + cluster.job(victim.job()).spec().id())
                .distinct()
                .toList();
    }
}

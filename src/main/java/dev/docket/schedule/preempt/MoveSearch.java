package dev.docket.schedule.preempt;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.ByJobClass;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.model.DeviceType;
import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.Best;
import dev.docket.schedule.placement.Choice;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.schedule.queue.Planner;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest running jobs to move so that a waiting one fits, and each of them fits elsewhere. Among a few movable jobs
 * it tries every set. Among more, it takes the cheapest node for each replica in turn.
 */
public final class MoveSearch {
    private static final int MOST_TRIED_IN_EVERY_SET = 8;

    /** The waiting job's place, and the moves that make room for it, in snapshot order. */
    public record Result(Assignment place, VictimSet moved, List<Move> moves) {}

    private final Placer placer;
    private final ClusterState cluster;
    private final Planner planner;
    private final VictimCandidates candidates;
    private final CandidateFinder finder;
    private final ByJobClass<Set<List<Plan>>> failedSinceLastChange;
    private int version;

    public MoveSearch(Placer placer, Planner planner, PolicyRules rules) {
        this.placer = placer;
        this.cluster = placer.cluster;
        this.planner = planner;
        this.candidates = new VictimCandidates(cluster, new Appraisal.Movable(rules), rules.relocation);
        this.finder = new CandidateFinder(placer, rules.relocation, rules.candidate, rules.option);
        this.failedSinceLastChange = new ByJobClass<>(HashSet::new, rules.relocation, rules.candidate, rules.option);
    }

    /** Drops all that it knows, for a round at whose time the rules may see the running jobs differently. */
    public void forget() {
        candidates.forget();
        finder.forget();
        failedSinceLastChange.forget();
    }

    /** Null unless the job and every moved job would start. */
    public @Nullable Result find(JobState job, List<Plan> plans) {
        if (version != cluster.version()) {
            version = cluster.version();
            failedSinceLastChange.forget();
        }
        EvaluationContext asker = placer.about(job);
        if (failedSinceLastChange.of(asker).contains(plans)) {
            return null;
        }
        VictimCandidates.View view = candidates.seenBy(asker);
        List<Victim> few = view.inLanes(plans, List.of(), MOST_TRIED_IN_EVERY_SET + 1);
        Result found = few.size() <= MOST_TRIED_IN_EVERY_SET ? ofEverySet(job, plans, few) : nodeByNode(view, plans);
        if (found == null) {
            failedSinceLastChange.of(asker).add(plans);
            return null;
        }
        // A preference moves no further job, and never keeps one from moving.
        List<Victim> moved = found.moved().victims();
        return plans.get(0).network.wishes().isEmpty()
                ? found
                : Objects.requireNonNullElse(tryMoving(job, placer.find(job, plans, moved), moved), found);
    }

    /** Where a running job would go if it were waiting, on the device types that it has and with as many replicas. */
    public @Nullable Move afresh(JobState job) {
        try (Transaction trial = placer.ledger.begin()) {
            trial.release(job.index());
            return bookAfresh(trial, job);
        }
    }

    private @Nullable Result ofEverySet(JobState job, List<Plan> plans, List<Victim> movable) {
        return VictimSet.everySetOf(movable)
                .map(set -> tryMoving(job, placer.findAnywhere(job, plans, set.victims(), plan -> 0), set.victims()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private @Nullable Result nodeByNode(VictimCandidates.View view, List<Plan> plans) {
        Result best = null;
        for (Plan plan : plans) {
            for (Plan variant : plan.variants()) {
                Plan confined = new CheapestDomains(placer, finder, view).confine(variant);
                best = Best.of(
                        best,
                        confined == null ? null : nodeByNode(view, confined),
                        Comparator.comparing(Result::moved));
            }
        }
        return best;
    }

    private @Nullable Result nodeByNode(VictimCandidates.View view, Plan plan) {
        JobState job = view.preemptor.job();
        List<Victim> taken = new ArrayList<>();
        List<Choice> choices = new ArrayList<>();
        try (Transaction trial = placer.ledger.begin()) {
            for (ReplicaShape shape : plan.replicas) {
                PreemptionCandidate candidate =
                        finder.best(view, shape, more -> leavesRoomForAll(job, shape, taken, more), null);
                if (candidate == null) {
                    return null;
                }
                trial.evict(candidate.victims().victims());
                trial.allocate(candidate.choice().booking(job, choices.size(), shape));
                taken.addAll(candidate.victims().victims());
                choices.add(candidate.choice());
            }
        }
        return tryMoving(job, new Assignment(plan, choices, List.of()), taken);
    }

    /** Whether the jobs taken so far and these more have places beside the next replica. True while that has none itself. */
    private boolean leavesRoomForAll(JobState job, ReplicaShape shape, List<Victim> taken, List<Victim> more) {
        try (Transaction trial = placer.ledger.begin()) {
            trial.evict(more);
            return placer.placeInTurn(trial, job, List.of(shape)).isEmpty()
                    || bookAfresh(trial, SubsetSearch.join(taken, more)) != null;
        }
    }

    private @Nullable Result tryMoving(JobState job, @Nullable Assignment place, List<Victim> victims) {
        try (Transaction trial = placer.ledger.begin()) {
            trial.evict(place == null ? List.of() : victims);
            List<Move> moves = place != null && trial.allocate(place.bookings(job)) ? bookAfresh(trial, victims) : null;
            if (place == null || moves == null) {
                return null;
            }
            moves.removeIf(Move::isNeedless);
            moves.sort(Comparator.comparingInt(move -> move.job().index()));
            Set<Integer> moved = moves.stream().map(move -> move.job().index()).collect(Collectors.toSet());
            return new Result(
                    place,
                    VictimSet.of(victims.stream()
                            .filter(victim -> moved.contains(victim.job()))
                            .toList()),
                    moves);
        }
    }

    /** For jobs that the trial has taken off their nodes, the largest first. Null if one of them finds no place. */
    private @Nullable List<Move> bookAfresh(Transaction trial, List<Victim> victims) {
        List<JobState> largestFirst = victims.stream()
                .map(victim -> cluster.job(victim.job()))
                .sorted(Comparator.<JobState>comparingLong(job -> -job.bookings().stream()
                                .mapToLong(Booking::portions)
                                .max()
                                .orElse(0))
                        .thenComparingInt(JobState::index))
                .toList();
        List<Move> moves = new ArrayList<>();
        for (JobState job : largestFirst) {
            Move move = bookAfresh(trial, job);
            if (move == null) {
                return null;
            }
            moves.add(move);
        }
        return moves;
    }

    private @Nullable Move bookAfresh(Transaction trial, JobState job) {
        Assignment place = job.restarting(() -> placeOf(job));
        return place != null && place.fault() == null && trial.allocate(place.bookings(job))
                ? new Move(job, place)
                : null;
    }

    private @Nullable Assignment placeOf(JobState job) {
        Set<DeviceType> types = Booking.typesOf(job.bookings());
        int replicas = job.bookings().size();
        List<Plan> plans = planner.prospects(job).plans().stream()
                .filter(plan -> plan.staysOn(types) && plan.replicas.size() <= replicas)
                .map(plan -> plan.needing(replicas - plan.replicas.size()))
                .toList();
        return placer.find(job, plans, List.of());
    }
}

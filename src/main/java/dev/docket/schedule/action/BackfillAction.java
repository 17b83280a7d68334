package dev.docket.schedule.action;

import dev.docket.inquiry.ByJobClass;
import dev.docket.kernel.ReservationPreview;
import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.queue.Holds;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Starts a held job in room that its holders will not miss. For one pass. */
final class BackfillAction {
    private record Attempt(
            Plan plan, List<Forecast> outlasted, @Nullable QuotaAccount account) {}

    private final SchedulingContext context;
    private final Placer placer;
    private final Forecasts forecasts;
    private final ByJobClass<Set<Attempt>> failed;
    private int failedAtVersion;
    private @Nullable ReservationPreview preview;
    private @Nullable Placer previewPlacer;

    BackfillAction(SchedulingContext context, Forecasts forecasts) {
        this.context = context;
        this.placer = context.placer();
        this.forecasts = forecasts;
        this.failed = new ByJobClass<>(
                HashSet::new, context.rules().candidate, context.rules().option, context.rules().domain);
    }

    /** Null unless the job has a place where its holders cannot go, or one that does not delay them. */
    @Nullable Proposal propose(JobTurn turn) {
        Assignment place = whereHoldersCannotGo(turn);
        place = place != null ? place : withoutDelay(turn);
        JobState holder = Objects.requireNonNull(turn.passage().holder()).job();
        return place == null
                ? null
                : new Proposal(
                        place,
                        context.rules()
                                .overtaking
                                .ask(turn.asker().against(holder))
                                .rules());
    }

    private @Nullable Assignment whereHoldersCannotGo(JobTurn turn) {
        for (Plan plan : turn.headroom().admitted(turn.passage().backfillable(), List.of())) {
            List<Holds.Holder> holders = turn.holds().toPass(turn.asker(), plan, Holds.Terms::whereHolderCannotGo);
            if (holders == null) {
                continue;
            }
            Predicate<Assignment> clear = found -> found.choices().stream()
                    .allMatch(choice -> holders.stream()
                            .allMatch(holder -> placer.isClosedTo(holder.job(), holder.open(), choice.node())));
            Assignment place = findSuch(placer, turn.job(), plan, clear);
            if (place != null) {
                return place;
            }
        }
        return null;
    }

    /** Null unless the job ends before its holders can start, or has a place that they can do without. */
    private @Nullable Assignment withoutDelay(JobTurn turn) {
        JobState job = turn.job();
        List<Plan> brief = new ArrayList<>();
        List<Attempt> lasting = new ArrayList<>();
        for (Plan plan : turn.headroom().admitted(turn.passage().backfillable(), List.of())) {
            List<Forecast> outlasted = placer.best(job, plan.first) == null ? null : outlasted(turn, plan);
            if (outlasted != null && outlasted.isEmpty()) {
                brief.add(plan);
            } else if (outlasted != null) {
                lasting.add(new Attempt(plan, outlasted, job.account()));
            }
        }
        Assignment place =
                placer.findInFreeRoom(job, brief, plan -> turn.headroom().surplus(plan, List.of()));
        for (int i = 0; place == null && i < lasting.size(); i++) {
            place = isNew(turn, lasting.get(i))
                    ? placeAside(job, lasting.get(i).plan(), lasting.get(i).outlasted())
                    : null;
        }
        return place;
    }

    /** The holders' starts at which the job may still be running. Null if it may not pass at all. */
    private @Nullable List<Forecast> outlasted(JobTurn turn, Plan plan) {
        List<Holds.Holder> holders = turn.holds().toPass(turn.asker(), plan, Holds.Terms::unlessItDelays);
        if (holders == null) {
            return null;
        }
        Duration limit = turn.job().spec().timeLimit();
        Instant end =
                limit == null ? Instant.MAX : context.cluster().time().now().plus(limit);
        Set<Forecast> outlasted = new LinkedHashSet<>();
        for (Holds.Holder holder : holders) {
            Forecast forecast = forecasts.of(holder).orElse(null);
            if (forecast == null) {
                return null;
            }
            if (end.isAfter(forecast.at)) {
                outlasted.add(forecast);
            }
        }
        return List.copyOf(outlasted);
    }

    /** False if a job like this one has failed in the same attempt, and nothing has changed since. */
    private boolean isNew(JobTurn turn, Attempt attempt) {
        if (failedAtVersion != context.cluster().version()) {
            failedAtVersion = context.cluster().version();
            failed.forget();
        }
        return failed.of(turn.asker()).add(attempt);
    }

    /** The job's best place if the holders can do without that, or else one clear of the places that they would take. */
    private @Nullable Assignment placeAside(JobState job, Plan plan, List<Forecast> outlasted) {
        Predicate<Assignment> harmless = place -> !delaysAny(job, place, outlasted);
        Assignment best = findSuch(placer, job, plan, harmless);
        if (best != null || !placer.fits(job, plan)) {
            return best == null ? null : orLastNodes(job, best, outlasted);
        }
        List<ReservationPreview.Reservation> places = new ArrayList<>();
        for (Forecast forecast : outlasted) {
            ReservationPreview.Reservation its = forecast.place();
            if (its == null) {
                return null;
            }
            places.add(its);
        }
        Assignment clear = findSuch(placerAround(places), job, plan, harmless);
        return clear == null ? null : orLastNodes(job, clear, outlasted);
    }

    /** The job's best place, if it is {@code such}. A preference counts only where that does not cost the job its start. */
    private static @Nullable Assignment findSuch(Placer placer, JobState job, Plan plan, Predicate<Assignment> such) {
        Assignment place = placer.findAnywhere(job, List.of(plan), List.of(), any -> 0);
        if (place == null || !such.test(place)) {
            return null;
        }
        Assignment preferred = plan.network.wishes().isEmpty() ? null : placer.find(job, List.of(plan), List.of());
        return preferred != null && such.test(preferred) ? preferred : place;
    }

    /** Last nodes only choose among places, and never decide whether a job starts, since jobs that differ in them share failures. */
    private Assignment orLastNodes(JobState job, Assignment place, List<Forecast> outlasted) {
        Assignment back = placer.lastNodes.orElse(job, List.of(place.plan()), plan -> 0, place);
        return back.equals(place) || delaysAny(job, back, outlasted) ? place : back;
    }

    private static boolean delaysAny(JobState job, Assignment place, List<Forecast> outlasted) {
        return outlasted.stream().anyMatch(forecast -> forecast.isDelayedBy(job, place));
    }

    private Placer placerAround(List<ReservationPreview.Reservation> places) {
        if (preview == null || previewPlacer == null) {
            preview = new ReservationPreview(placer.ledger);
            previewPlacer = placer.in(preview.ledger());
        }
        preview.show(places);
        return previewPlacer;
    }
}

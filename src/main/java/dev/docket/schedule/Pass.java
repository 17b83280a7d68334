package dev.docket.schedule;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.model.Decision;
import dev.docket.model.Reason;
import dev.docket.schedule.JobQueue.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** One pass over the queue: what each job's turn comes to. */
final class Pass implements JobQueue.Turns {
    final Holds holds;

    private final Workings workings;
    private final Rules rules;
    private final Books books;
    private final Placer placer;
    private final Moves moves;
    private final Handovers handovers;
    private final Decisions decisions;
    private final Diagnosis diagnosis;
    private final Round.Witness witness;
    private final Forecasts forecasts;
    private final Backfill backfill;
    private final boolean firstOnly;
    private boolean handedOver;

    /** If {@code firstOnly}, a job that the rules do not have go first is not tried, and holds as if it could not start. */
    Pass(Round round, boolean firstOnly) {
        this.firstOnly = firstOnly;
        workings = round.workings;
        rules = workings.rules();
        books = workings.books();
        placer = workings.placer();
        moves = round.moves;
        handovers = round.handovers;
        decisions = round.roster.decisions;
        diagnosis = round.diagnosis;
        witness = round.witness;
        holds = new Holds(rules, books.inventory.lanes.size());
        forecasts = new Forecasts(placer, rules);
        backfill = new Backfill(placer, rules, holds, forecasts);
    }

    /** Whether a reservation has lapsed or victims have begun to stop, which the jobs ahead have not seen. */
    boolean handedOver() {
        return handedOver;
    }

    @Override
    public Outcome take(Queued queued, int ahead) {
        handovers.lift(queued);
        witness.turnComes(queued, ahead, holds);
        return queued.reservation == null ? takeTurn(queued) : takeReservedTurn(queued);
    }

    private Outcome takeTurn(Queued queued) {
        CitedReason obstacle = queued.prospects.obstacle();
        if (obstacle != null) {
            return waits(queued, obstacle);
        }
        Situation about = books.about(queued.job);
        Headroom headroom = Headroom.of(about, rules);
        Headroom.Breach tooLarge = headroom.breachByItself(queued.prospects.plans());
        if (tooLarge != null) {
            return waits(queued, Reason.QUOTA, job -> decisions.waits(job, Diagnosis.pastLimit(tooLarge), List.of()));
        }
        Holds.Passage passage = holds.passage(about, queued.prospects.plans());
        if (passage.open().isEmpty() && (firstOnly || passage.perhaps().isEmpty())) {
            return held(queued, passage);
        }
        Verdict.Turn turn = rules.turn.ask(about);
        Reason deferral = turn.deferral();
        if (deferral != null) {
            return passage.open().isEmpty()
                    ? held(queued, passage)
                    : waits(queued, new CitedReason(deferral, turn.rules()));
        }
        return firstOnly ? tryFirst(queued, passage.open(), headroom) : tryAll(queued, passage, headroom);
    }

    private Outcome tryAll(Queued queued, Holds.Passage passage, Headroom headroom) {
        if (start(queued, passage.open(), headroom)) {
            return Outcome.STARTED;
        }
        if (!passage.perhaps().isEmpty()) {
            Placer.Placed placed =
                    backfill.start(queued.job, headroom.admitted(passage.perhaps(), List.of()), headroom);
            if (placed != null) {
                moves.started(
                        queued,
                        placed,
                        Preemption.Clearance.NONE,
                        overtakingRules(queued, Objects.requireNonNull(passage.holder())));
                forecasts.started(queued.job);
                return Outcome.STARTED;
            }
        }
        return passage.open().isEmpty() ? held(queued, passage) : evictOrWait(queued, passage.open(), headroom);
    }

    /** Only in the lanes in which it goes first. It evicts nobody if it would fit in another. */
    private Outcome tryFirst(Queued queued, List<Plan> open, Headroom headroom) {
        List<Plan> first = new ArrayList<>(0);
        open.forEach(plan -> {
            if (goesFirst(queued.job, plan)) {
                first.add(plan);
            }
        });
        if (start(queued, first, headroom)) {
            return Outcome.STARTED;
        }
        return first.isEmpty()
                        || (first.size() < open.size()
                                && placer.fitsAny(queued.job, headroom.admitted(open, List.of()), List.of()))
                ? blocked(queued, open, headroom)
                : evictOrWait(queued, open, headroom);
    }

    private boolean goesFirst(JobState job, Plan plan) {
        Account account = job.account();
        if (account == null) {
            return false;
        }
        List<Ranking.Term> terms = rules.precedence
                .ask(books.about(job, plan).contendingFor(account))
                .terms();
        return !terms.isEmpty() && terms.get(0).step() == Ranking.FIRST;
    }

    private Outcome evictOrWait(Queued queued, List<Plan> open, Headroom headroom) {
        Preemption.Clearance taken = !moves.anyEvictable() || queued.awaitsVictims
                ? Preemption.Clearance.NONE
                : workings.preemption().victimsFor(queued.job, open, headroom);
        if (taken.victims().isEmpty()) {
            return blocked(queued, open, headroom);
        }
        if (!rules.policy.gracePeriod().isZero()) {
            moves.reserve(queued, taken);
            handedOver |= queued.awaitsVictims;
            return blocked(queued, open, headroom);
        }
        return start(queued, taken.plans(), taken, headroom) ? Outcome.MADE_ROOM : blocked(queued, open, headroom);
    }

    /** The job has had a turn already, when it chose its victims, so nothing defers it now. */
    private Outcome takeReservedTurn(Queued queued) {
        Situation about = books.about(queued.job);
        Headroom headroom = Headroom.of(about, rules);
        if (start(queued, holds.openToReserved(about, queued), headroom)) {
            return Outcome.MADE_ROOM;
        }
        if (handovers.restore(queued)) {
            return blocked(queued, queued.prospects.plans(), headroom);
        }
        handedOver = true;
        return takeTurn(queued);
    }

    private boolean start(Queued queued, List<Plan> plans, Headroom headroom) {
        return !plans.isEmpty()
                && start(queued, headroom.admitted(plans, List.of()), Preemption.Clearance.NONE, headroom);
    }

    private boolean start(Queued queued, List<Plan> plans, Preemption.Clearance taken, Headroom headroom) {
        Placer.Placed placed = placer.start(queued.job, plans, taken.victims(), headroom);
        if (placed != null) {
            moves.started(queued, placed, taken, headroom.verdict().rules());
            forecasts.started(queued.job);
        }
        return placed != null;
    }

    private Outcome held(Queued queued, Holds.Passage passage) {
        Holds.Holder holder = Objects.requireNonNull(passage.holder());
        return waits(queued, Reason.HELD, job -> decisions.held(job, holder, overtakingRules(job, holder)));
    }

    private List<String> overtakingRules(Queued queued, Holds.Holder holder) {
        return rules.overtaking
                .ask(books.about(queued.job).against(holder.job()))
                .rules();
    }

    private Outcome blocked(Queued queued, List<Plan> open, Headroom headroom) {
        Situation about = books.about(queued.job);
        Ruling holding = rules.blocked.ask(about);
        queued.job.beginToHold(holding.yes() && queued.job.account() != null && about.guarantor() != null);
        Holds.Holder holder = holding.yes() ? holds.add(queued, open, holding.rules()) : null;
        if (queued.awaitsVictims || queued.reservation != null) {
            return waits(
                    queued,
                    Reason.AWAITING_VICTIMS,
                    job -> decisions.awaits(job, handovers.reason(job), handovers.placements(job), holding.rules()));
        }
        List<Plan> admitted = headroom.admitted(open, List.of());
        Headroom.Breach breach = admitted.isEmpty() ? headroom.breach(open.get(0), List.of()) : null;
        return waits(queued, breach == null ? Reason.NO_ROOM : Reason.QUOTA, job -> {
            Decision wait = decisions.waits(
                    job,
                    breach == null ? diagnosis.noRoom(job.job, admitted) : Diagnosis.pastLimit(breach),
                    holding.rules());
            return holder != null && holding.has(Ruling.Rider.FORECAST)
                    ? wait.expecting(
                            forecasts.of(holder).map(forecast -> forecast.at).orElse(null))
                    : wait;
        });
    }

    private Outcome waits(Queued queued, CitedReason why) {
        return waits(queued, why.reason().code(), job -> decisions.waits(job, why, List.of()));
    }

    private static Outcome waits(Queued queued, String code, Function<Queued, Decision> decision) {
        queued.wait = new Wait(code, decision);
        return Outcome.WAITS;
    }
}

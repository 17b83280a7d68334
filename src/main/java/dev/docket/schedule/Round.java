package dev.docket.schedule;

import dev.docket.facts.Priority;
import dev.docket.facts.Turn;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.RoundTime;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Victim;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Instants;
import dev.docket.model.Reason;
import dev.docket.model.Snapshot;
import dev.docket.schedule.JobQueue.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One scheduling round: from a snapshot to an answer. */
final class Round {
    /** Looks on at a round, for an explanation. */
    interface Witness {
        Witness NONE = new Witness() {};

        default void turnComes(Queued queued, int ahead, Holds holds) {}

        /** Lets a what-if put its own priority in place of the one that the rules have settled. */
        default int priority(JobState job, int settled) {
            return settled;
        }
    }

    private final Rules rules;
    private final Witness witness;
    private final Books books;
    private final Placer placer;
    private final Preemption preemption;
    private final Handovers handovers;
    private final Diagnosis diagnosis;
    private final Roster roster;
    private final Decisions decisions;

    private final List<Decision> answer = new ArrayList<>();
    private int evictable;
    private boolean reservationLapsed;

    Round(Snapshot snapshot, Workings workings, Witness witness) {
        this(workings, new Roster(workings, snapshot.warnings(), witness), witness);
    }

    Round(Workings workings, Roster roster, Witness witness) {
        this.roster = roster;
        this.witness = witness;
        rules = workings.rules();
        books = workings.books();
        placer = workings.placer();
        preemption = workings.preemption();
        handovers = new Handovers(placer);
        diagnosis = new Diagnosis(placer, rules, workings.planner());
        decisions = roster.decisions;
    }

    Priority.Verdict priorityOf(JobState job) {
        return roster.priorityOf(job);
    }

    Answer decide(String revision) {
        List<JobState> running = roster.enterRunningJobs();
        roster.enterWaitingJobs();
        handovers.enter(running, roster.queue.waiting(), roster.warnings);
        giveTurnsUntilNothingMoves(null);
        roster.queue.waiting().forEach(queued -> answer.add(queued.decision()));
        return answer(revision);
    }

    /**
     * For jobs that are on the roster already. Of the waits, it has those for victims and if asked the new ones.
     *
     * @param running null if no job is stopping and none has a place reserved
     */
    Answer moves(@Nullable List<JobState> running, Peers peers, boolean newWaits, String revision) {
        if (running != null) {
            // Here a victim stops for an unknown job only because that job has ended, which needs no warning.
            handovers.enter(running, roster.queue.waiting(), new ArrayList<>());
        }
        giveTurnsUntilNothingMoves(peers);
        if (newWaits || running != null || !rules.policy.gracePeriod().isZero()) {
            for (Queued queued : roster.queue.waiting()) {
                if ((newWaits && queued.takeNews()) || queued.inHandover) {
                    answer.add(queued.decision());
                }
            }
        }
        return answer(revision);
    }

    private void giveTurnsUntilNothingMoves(@Nullable Peers peers) {
        evictable = books.cluster.booked();
        boolean moved = true;
        while (moved || reservationLapsed) {
            reservationLapsed = false;
            Holds holds = new Holds(rules, books.floor.lanes.size());
            JobQueue.Turns turns = (queued, ahead) -> {
                handovers.lift(queued);
                witness.turnComes(queued, ahead, holds);
                return queued.reservation == null ? takeTurn(queued, holds) : takeReservedTurn(queued, holds);
            };
            moved = roster.queue.pass(peers == null ? turns : peers.sparing(turns, holds));
        }
    }

    private Answer answer(String revision) {
        answer.addAll(roster.rejections);
        RoundTime time = books.cluster.time();
        Instant due = null;
        for (Queued queued : time.anythingFallsDue() ? roster.queue.waiting() : List.<Queued>of()) {
            due = Instants.earlierIfAny(due == null ? time.nextHour() : due, queued.job.nextDue());
        }
        return new Answer(revision, answer, roster.warnings, due);
    }

    private Outcome takeTurn(Queued queued, Holds holds) {
        JobState job = queued.job;
        Finding obstacle = queued.prospects.obstacle();
        if (obstacle != null) {
            return waits(queued, obstacle);
        }
        Situation about = books.about(job);
        Holds.Passage passage = holds.passage(about, queued.prospects.plans());
        if (passage.open().isEmpty()) {
            Holds.Holder holder = Objects.requireNonNull(passage.holder());
            return waits(
                    queued,
                    Reason.HELD,
                    held -> decisions.held(
                            held,
                            holder,
                            rules.overtaking
                                    .ask(books.about(held.job).against(holder.job()))
                                    .rules()));
        }
        Turn.Verdict turn = rules.turn.ask(about);
        Reason deferral = turn.deferral();
        if (deferral != null) {
            return waits(queued, new Finding(deferral, turn.rules()));
        }
        if (start(queued, passage.open(), List.of())) {
            return Outcome.STARTED;
        }
        List<Victim> victims =
                evictable == 0 || queued.awaitsVictims ? List.of() : preemption.victimsFor(job, passage.open());
        if (!victims.isEmpty() && !rules.policy.gracePeriod().isZero()) {
            reserve(queued, passage.open(), victims);
        } else if (!victims.isEmpty() && start(queued, passage.open(), victims)) {
            return Outcome.MADE_ROOM;
        }
        return blocked(queued, passage.open(), holds);
    }

    /** The job has had a turn already, when it chose its victims, so nothing holds or defers it now. */
    private Outcome takeReservedTurn(Queued queued, Holds holds) {
        if (start(queued, queued.prospects.plans(), List.of())) {
            return Outcome.MADE_ROOM;
        }
        if (handovers.restore(queued)) {
            return blocked(queued, queued.prospects.plans(), holds);
        }
        reservationLapsed = true;
        return takeTurn(queued, holds);
    }

    private Outcome blocked(Queued queued, List<Plan> open, Holds holds) {
        Ruling holding = rules.blocked.ask(books.about(queued.job));
        if (holding.yes()) {
            holds.add(queued.job, queued.prospects.plans(), holding.rules());
        }
        if (queued.awaitsVictims || queued.reservation != null) {
            return waits(
                    queued,
                    Reason.AWAITING_VICTIMS,
                    job -> decisions.awaits(job, handovers.finding(job), handovers.placements(job), holding.rules()));
        }
        return waits(
                queued,
                Reason.NO_ROOM,
                blocked -> decisions.waits(blocked, diagnosis.noRoom(blocked.job, open), holding.rules()));
    }

    private Outcome waits(Queued queued, Finding finding) {
        return waits(queued, finding.reason().code(), job -> decisions.waits(job, finding, List.of()));
    }

    private static Outcome waits(Queued queued, String code, Function<Queued, Decision> decision) {
        queued.wait = new Wait(code, decision);
        return Outcome.WAITS;
    }

    private boolean start(Queued queued, List<Plan> plans, List<Victim> victims) {
        Placer.Placed placed = placer.start(queued.job, plans, victims);
        if (placed == null) {
            return false;
        }
        victims.forEach(victim -> preempt(books.cluster.job(victim.job()), queued.job));
        answer.add(decisions.start(queued, placed));
        evictable -= victims.size();
        victims.forEach(victim -> books.cluster.evicted(books.cluster.job(victim.job())));
        books.cluster.startedNow(queued.job);
        victims.forEach(victim -> roster.enqueue(books.cluster.job(victim.job())));
        return true;
    }

    private void reserve(Queued queued, List<Plan> plans, List<Victim> victims) {
        if (!handovers.reserve(queued, plans, victims)) {
            return;
        }
        for (Victim victim : victims) {
            JobState evicted = books.cluster.job(victim.job());
            if (evicted.stoppingFor() == null) {
                preempt(evicted, queued.job);
                handovers.stop(evicted, queued.job.spec().id());
                queued.awaitsVictims = true;
            }
        }
    }

    private void preempt(JobState victim, JobState preemptor) {
        Situation pair = books.about(preemptor).against(victim);
        answer.add(decisions.preempt(
                victim,
                preemptor,
                rules.eviction.ask(pair).rules(),
                rules.victimCost.ask(pair).cost().rules()));
    }
}

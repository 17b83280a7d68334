package dev.docket.schedule;

import dev.docket.inquiry.ClusterState;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.RoundTime;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Instants;
import dev.docket.model.Snapshot;
import dev.docket.schedule.JobQueue.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One scheduling round: from a snapshot to an answer. */
final class Round {
    /** Looks on at a round, for an explanation. */
    interface Witness {
        Witness NONE = new Witness() {};

        default void turnComes(Queued queued, int ahead, Holds holds) {}

        default void starts(JobState job, Placer.Placed placed) {}

        /** Lets a what-if put its own priority in place of the one that the rules have settled. */
        default int priority(JobState job, int settled) {
            return settled;
        }
    }

    final Workings workings;
    final Witness witness;
    final Roster roster;
    final Handovers handovers;
    final Diagnosis diagnosis;
    final Moves moves;

    Round(Snapshot snapshot, Workings workings, Witness witness) {
        this(workings, new Roster(workings, snapshot.warnings(), witness), witness);
    }

    Round(Workings workings, Roster roster, Witness witness) {
        this.workings = workings;
        this.roster = roster;
        this.witness = witness;
        handovers = new Handovers(workings.placer());
        diagnosis = new Diagnosis(workings.placer(), workings.rules(), workings.planner());
        moves = new Moves(workings, roster, handovers, witness);
    }

    Answer decide(String revision) {
        List<JobState> running = roster.enterRunningJobs();
        roster.enterWaitingJobs();
        handovers.enter(running, roster.queue.waiting(), roster.warnings);
        List<Decision> decisions = giveTurnsUntilNothingMoves(null);
        roster.queue.waiting().forEach(queued -> decisions.add(queued.decision()));
        return answer(revision, decisions);
    }

    /**
     * For jobs that are on the roster already. Of the waits, it has those for victims and if asked the new ones.
     *
     * @param running null if no job is stopping and none has a place reserved
     */
    Answer moves(@Nullable List<JobState> running, Lookalikes lookalikes, boolean newWaits, String revision) {
        if (running != null) {
            // Here a victim stops for an unknown job only because that job has ended, which needs no warning.
            handovers.enter(running, roster.queue.waiting(), new ArrayList<>());
        }
        List<Decision> decisions = giveTurnsUntilNothingMoves(lookalikes);
        if (newWaits
                || running != null
                || !workings.rules().policy.gracePeriod().isZero()) {
            for (Queued queued : roster.queue.waiting()) {
                if ((newWaits && queued.takeNews()) || queued.inHandover) {
                    decisions.add(queued.decision());
                }
            }
        }
        return answer(revision, decisions);
    }

    /** The jobs that go first, then all of them, and once they are at rest the running jobs that can grow. */
    private List<Decision> giveTurnsUntilNothingMoves(@Nullable Lookalikes lookalikes) {
        ClusterState cluster = workings.books().cluster;
        moves.begin();
        for (boolean moved = true; moved; ) {
            if (cluster.accounts().any() && walk(new Pass(this, true), lookalikes) == Outcome.MADE_ROOM) {
                continue;
            }
            Pass pass = new Pass(this, false);
            moved = walk(pass, lookalikes) != Outcome.WAITS
                    || pass.handedOver()
                    || (cluster.anyElastic() && new GrowthPass(workings, moves).offerRoom(pass.holds));
        }
        return moves.decisions();
    }

    private Outcome walk(Pass pass, @Nullable Lookalikes lookalikes) {
        JobQueue.Turns turns = lookalikes == null ? pass : lookalikes.sparing(pass, pass.holds);
        return workings.books().cluster.accounts().any()
                ? roster.queue.pass(turns, new QuotaTurns(workings.books(), workings.rules(), roster.queue.waiting()))
                : roster.queue.pass(turns);
    }

    private Answer answer(String revision, List<Decision> decisions) {
        decisions.addAll(roster.rejections);
        RoundTime time = workings.books().cluster.time();
        Instant due = null;
        for (Queued queued : time.anythingFallsDue() ? roster.queue.waiting() : List.<Queued>of()) {
            due = Instants.earlierIfAny(due == null ? time.nextChange() : due, queued.job.nextDue());
        }
        return new Answer(revision, decisions, roster.warnings, due);
    }
}

package dev.docket.schedule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The waiting jobs, in order. */
final class JobQueue {
    /** What came of a job's turn, or at most of those of a pass. */
    enum Outcome {
        WAITS,
        STARTED,
        /** It started, and left room that the jobs ahead of it have not been offered. */
        MADE_ROOM
    }

    /** Gives a job its turn. */
    @FunctionalInterface
    interface Turns {
        Outcome take(Queued queued, int ahead);
    }

    /** Up to so many are put in one by one. */
    private static final int FEW = 32;

    private final List<Queued> waiting = new ArrayList<>();
    private final List<Queued> joining = new ArrayList<>();

    /** It takes its place before the next pass. */
    void add(Queued queued) {
        joining.add(queued);
    }

    List<Queued> waiting() {
        admitJoining();
        return waiting;
    }

    /** Those that have taken their place. Safe in the course of a pass. */
    void forEach(Consumer<Queued> action) {
        waiting.forEach(action);
    }

    /** Removes them, and answers which they were. */
    List<Queued> takeOut(Predicate<Queued> such) {
        List<Queued> taken = new ArrayList<>();
        waiting().removeIf(queued -> such.test(queued) && taken.add(queued));
        return taken;
    }

    /** One pass from the head, as far as the first job that makes room. */
    Outcome pass(Turns turns) {
        admitJoining();
        int started = 0;
        int next = 0;
        Outcome outcome = Outcome.WAITS;
        while (next < waiting.size() && outcome != Outcome.MADE_ROOM) {
            Queued queued = waiting.get(next);
            outcome = queued.lookalikes != null && queued.lookalikes.answerFor(queued)
                    ? Outcome.WAITS
                    : turns.take(queued, next - started);
            if (outcome != Outcome.WAITS) {
                started++;
            } else if (started > 0) {
                waiting.set(next - started, queued);
            }
            next++;
        }
        waiting.subList(next - started, next).clear();
        return outcome == Outcome.MADE_ROOM || started == 0 ? outcome : Outcome.STARTED;
    }

    /** The same in the order in which the quotas of the {@link #waiting} jobs take turns. */
    Outcome pass(Turns turns, QuotaTurns quotaTurns) {
        Set<Queued> started = new HashSet<>();
        int ahead = 0;
        Outcome outcome = Outcome.WAITS;
        for (Queued queued = quotaTurns.next();
                queued != null && outcome != Outcome.MADE_ROOM;
                queued = quotaTurns.next()) {
            outcome = turns.take(queued, ahead);
            if (outcome == Outcome.WAITS) {
                ahead++;
            } else {
                started.add(queued);
            }
            quotaTurns.moveOn(false);
        }
        if (started.isEmpty()) {
            return Outcome.WAITS;
        }
        waiting.removeIf(started::contains);
        return outcome == Outcome.MADE_ROOM ? outcome : Outcome.STARTED;
    }

    private void admitJoining() {
        if (joining.size() > FEW) {
            waiting.addAll(joining);
            waiting.sort(Queued.ORDER);
        } else {
            joining.forEach(
                    queued -> waiting.add(-Collections.binarySearch(waiting, queued, Queued.ORDER) - 1, queued));
        }
        joining.clear();
    }
}

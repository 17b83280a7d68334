package dev.docket.history;

import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.Transition;
import dev.docket.trace.Timeline;
import dev.docket.trace.Timeline.Cause;
import dev.docket.trace.Timeline.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What a history shows of one job, from which a replay infers how long the job takes. Times are in milliseconds. */
final class JobRecording {
    final int position;

    /** As it arrives in a replay. */
    final JobSpec spec;

    final long arrivesAt;
    final List<Move> moves = new ArrayList<>();

    JobRecording(int position, JobSpec spec, long arrivesAt) {
        this.position = position;
        this.spec = spec;
        this.arrivesAt = arrivesAt;
    }

    Move add(long at, Cause cause, Transition transition, JobOutcome outcome) {
        var move = new Move(position, moves.size(), at, cause, transition, outcome);
        moves.add(move);
        return move;
    }

    /** How long it needs with all its replicas: its longest run, with the work that its checkpoints had saved before. Empty if it never ran. */
    OptionalLong duration() {
        long interval =
                spec.checkpointEvery() == null ? 0 : spec.checkpointEvery().toMillis();
        long countedUntil = spec.running() == null
                ? arrivesAt
                : Math.min(arrivesAt, spec.running().since().toEpochMilli());
        long longest = -1;
        long saved = 0;
        long work = 0;
        for (Move move : moves) {
            Transition step = move.transition();
            int working = step.before().workingReplicas();
            work += (move.at() - countedUntil) * working;
            countedUntil = move.at();
            if (working > 0 && (step.after() == null || step.after().workingReplicas() == 0)) {
                long ran = work / spec.replicas();
                longest = Math.max(longest, saved + ran);
                saved += interval == 0 ? 0 : ran - ran % interval;
                work = 0;
            }
        }
        return longest < 0 ? OptionalLong.empty() : OptionalLong.of(longest);
    }

    /** How long it took to stop, each time that it was told to. */
    LongStream stopTimes() {
        return IntStream.range(1, moves.size())
                .filter(i -> moves.get(i).cause() == Cause.STOP)
                .mapToLong(i -> moves.get(i).at() - moves.get(i - 1).at());
    }

    /** {@code usualStopTime} stands in if it was never told to stop. */
    Timeline.Life life(long usualStopTime) {
        Move last = last();
        boolean ranToItsEnd = last.transition().before().running() != null;
        return new Timeline.Life(
                moves,
                ranToItsEnd ? last.outcome() : JobOutcome.SUCCEEDED,
                (ranToItsEnd && last.cause() == Cause.HORIZON) || isLeftEvicted() ? last.at() : Long.MIN_VALUE,
                stopTimes().max().orElse(usualStopTime));
    }

    /** Whether it ran, and was waiting again when it was cancelled or the history ended. Its runs then say little of its length. */
    boolean isLeftEvicted() {
        return last().transition().before().running() == null && duration().isPresent();
    }

    boolean wasStoppedByTheRules() {
        return last().transition().before().running() != null
                && (last().cause() == Cause.SCHEDULER || last().cause() == Cause.STOP);
    }

    boolean hasEnded() {
        return !moves.isEmpty() && last().transition().after() == null;
    }

    Move last() {
        return moves.get(moves.size() - 1);
    }
}

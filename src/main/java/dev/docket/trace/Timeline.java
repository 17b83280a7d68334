package dev.docket.trace;

import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpecBuilder;
import dev.docket.model.NodeSpec;
import dev.docket.model.PolicySpec;
import dev.docket.model.Transition;
import dev.docket.state.UsageLog;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What really happened on a cluster, round by round. Times are in milliseconds, and a job is named by its position in the trace.
 *
 * @param before the policy, the outcomes and the use with which it begins
 * @param lastPolicy the policy with which it ends
 * @param lives one for each job
 */
public record Timeline(Beginning before, PolicySpec lastPolicy, List<Step> steps, List<Life> lives) {
    public record Beginning(PolicySpec policy, Map<String, JobOutcome> ended, List<UsageLog.Day> usage) {
        public Beginning under(PolicySpec other) {
            return new Beginning(other, ended, usage);
        }
    }

    /**
     * Some events, and the round that followed them.
     *
     * @param dueAt before {@code at} if the round was late
     */
    public record Step(long at, long dueAt, List<Event> events, List<Move> decided) {
        public boolean isIdle() {
            return events.isEmpty() && decided.isEmpty();
        }
    }

    /**
     * How a job ends if it runs at other times than it really did.
     *
     * @param lastsUntil it does not end sooner, however early it starts, because it had not finished by then
     * @param stopsIn how long it takes to stop, if the grace period allows
     */
    public record Life(List<Move> moves, JobOutcome outcome, long lastsUntil, long stopsIn) {}

    /** Something that has happened between two rounds. */
    public sealed interface Event {}

    /** A job that is not new was there before the timeline begins, with its defaults and its past use. */
    public record Arrival(int job, boolean isNew) implements Event {}

    /** It sets only what was changed, since the job may have other defaults in a replay. */
    public record Edit(int job, UnaryOperator<JobSpecBuilder> change) implements Event {}

    /** {@code node} is null if it has left. */
    public record NodeChange(String name, @Nullable NodeSpec node) implements Event {}

    public record PolicyChange(PolicySpec policy) implements Event {}

    /**
     * A step in a job's life.
     *
     * @param index among the moves of its life
     * @param outcome counts if the job leaves with it
     */
    public record Move(int job, int index, long at, Cause cause, Transition transition, JobOutcome outcome)
            implements Event {}

    /** What has made a job move. */
    public enum Cause {
        /** A round, or the loss of a node or device. A replay works these out for itself. */
        SCHEDULER,
        /** The job has stopped as it was told to. */
        STOP,
        /** Its client has asked for it to be queued again. */
        RECALL,
        /** Its client has ended it. */
        END,
        /** The history ends, and the job has not. */
        HORIZON
    }
}

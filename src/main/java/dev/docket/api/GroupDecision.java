package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.model.Decision;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc(value = GroupDecision.ABOUT, schema = GroupDecision.MORE_ACTIONS)
public record GroupDecision(
        @JsonUnwrapped DecisionBody decision,
        @Doc(GroupDecision.MESSAGE) @Nullable String message) {
    static final String MESSAGE = "What the client has said with `finish` or `exited`.";
    static final String ABOUT =
            "A decision of the rules, or one of requeue, shrunk, cancel and finish, which have no priority.";
    private static final String ACTIONS = DecisionBody.ACTIONS + ", requeue, shrunk, cancel, finish";
    public static final List<String> ALL_ACTIONS = List.of(ACTIONS.split(", "));
    static final String MORE_ACTIONS = "properties: {action: {enum: [" + ACTIONS + "]}}";

    public static GroupDecision of(Decision decision) {
        return new GroupDecision(DecisionBody.of(decision), null);
    }

    /** For what happens to a job without a round. */
    public static GroupDecision of(String job, String action, @Nullable Reason reason) {

        return new GroupDecision(new DecisionBody(job, action, null, null, null, null, reason, null, List.of()), null);
    }

    /** For a job that something other than a round has started. */
    public static GroupDecision start(String job, List<Placement> places, Reason reason) {
        return of(job, Decision.Action.START, places, reason);
    }

    /** For the replicas that an elastic job has lost with their node or device. */
    public static GroupDecision shrink(String job, List<Placement> lost, Reason reason) {
        return of(job, Decision.Action.SHRINK, lost, reason);
    }

    public GroupDecision saying(@Nullable String said) {
        return new GroupDecision(decision, said);
    }

    private static GroupDecision of(String job, Decision.Action action, List<Placement> replicas, Reason reason) {
        return new GroupDecision(
                new DecisionBody(
                        job,
                        action.word(),
                        null,
                        null,
                        replicas.stream().map(PlacementBody::of).toList(),
                        null,
                        reason,
                        null,
                        List.of()),
                null);
    }
}

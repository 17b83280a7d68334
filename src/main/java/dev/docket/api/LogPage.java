package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.docket.model.Decision;
import dev.docket.model.JobOutcome;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Some entries of a group's log.")
public record LogPage(
        List<Entry> decisions,
        @Doc(GroupJob.NEXT) @Nullable Long next,
        @Doc("The newest `seq` in the log.") long last) {
    @Doc(value = GroupDecision.ABOUT, name = "LogEntry", schema = GroupDecision.MORE_ACTIONS)
    public record Entry(
            @Doc(value = "Rises by one.", schema = "minimum: 1")
            long seq,

            Instant time,
            String revision,
            @JsonUnwrapped DecisionBody decision,

            @Doc(value = "How often the job has started so far.", schema = "minimum: 1") @Nullable Integer run,

            @Doc("In the entry with which the job ends.") @Nullable JobOutcome outcome,

            @Doc(GroupDecision.MESSAGE) @Nullable String message,

            @Doc("The job's. An entry that release 0.1.0 wrote has neither this nor `user`.") @Nullable String tenant,

            @Nullable String user,

            @Doc("The job's, with start and grow.") @Nullable Object payload,

            @Doc(GroupJob.HIDDEN) @Nullable Boolean payloadHidden) {

        /** Whether it has the client start something, and so is shown with the job's payload. */
        public boolean carriesPayload() {
            return decision.action().equals(Decision.Action.START.word())
                    || decision.action().equals(Decision.Action.GROW.word());
        }

        public Entry withPayload(String json) {
            return with(new RawValue(json), null);
        }

        public Entry withPayloadHidden() {
            return payload == null ? this : with(null, true);
        }

        private Entry with(@Nullable RawValue shown, @Nullable Boolean hidden) {
            return new Entry(seq, time, revision, decision, run, outcome, message, tenant, user, shown, hidden);
        }
    }
}

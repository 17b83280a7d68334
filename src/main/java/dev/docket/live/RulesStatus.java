package dev.docket.live;

import dev.docket.api.Doc;
import dev.docket.live.gate.GateStatus;
import dev.docket.live.gate.Refusal;
import dev.docket.live.revision.RevisionHistory;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("The rules in force.")
public record RulesStatus(
        String revision,
        Instant since,
        @Doc("The whole rule set, and then any layers.") List<String> folders,
        @Doc("Where a rollback would lead.") @Nullable String previous,
        @Doc("Present while a rollback holds.") @Nullable Pinned pinned,

        @Doc("Present while the folders, as they stand, are refused.") @Nullable Refusal failure,

        @Doc(
                "The revision in this server's folders. Present while another one is live for all servers of the database, and no rollback is the reason.")
        @Nullable String ignoredRevision,

        @Doc(
                "Why `revision` may not be the database's. Present while this server can neither follow that one nor store its own.")
        @Nullable String outOfStep,

        @Doc("Present while the groups' history is replayed under new rules, and then with the verdict.") @Nullable GateStatus gate,

        @Doc("Only in the answer to a rollback that has changed nothing.") @Nullable String warning) {

    /** Why the live revision is not that of the folders. */
    public record Pinned(
            boolean automatic,
            String reason,

            @Doc("The revisions that only a reload brings back.")
            List<String> withdrawn) {}

    static RulesStatus of(
            RevisionHistory history, FolderState folders, @Nullable String outOfStep, @Nullable GateStatus gate) {
        String own = folders.passed();
        RevisionHistory.Pin pin = history.pin();
        return new RulesStatus(
                history.live(),
                history.since(),
                history.origin(),
                history.previous().orElse(null),
                pin == null ? null : new Pinned(pin.automatic(), pin.reason(), pin.withdrawn()),
                folders.failure(),
                own == null || own.equals(history.live()) || history.isWithdrawn(own) ? null : own,
                outOfStep,
                gate,
                null);
    }

    RulesStatus withWarning(String text) {
        return new RulesStatus(
                revision, since, folders, previous, pinned, failure, ignoredRevision, outOfStep, gate, text);
    }
}

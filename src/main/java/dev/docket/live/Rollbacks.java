package dev.docket.live;

import dev.docket.live.revision.RevisionHistory;
import dev.docket.schedule.Scheduler;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Returns to an earlier revision, and pins it. */
final class Rollbacks {
    private final RevisionSwitch live;
    private final PastRevisions past;
    private final FolderLoader folders;
    private final HistoryStage stage;
    private final ChangeReport report;
    private final InstantSource clock;

    Rollbacks(
            RevisionSwitch live,
            PastRevisions past,
            FolderLoader folders,
            HistoryStage stage,
            ChangeReport report,
            InstantSource clock) {
        this.live = live;
        this.past = past;
        this.folders = folders;
        this.stage = stage;
        this.report = report;
        this.clock = clock;
    }

    /** See {@link LiveRules#rollBack}. Tells whether anything has changed. */
    boolean byAnAdministrator(@Nullable String revision) {
        var changed = new AtomicBoolean();
        live.withoutSwaps(() -> {
            String target = live.latest().rollbackTarget(revision);
            Scheduler earlier = past.compile(target);
            live.change(earlier, history -> {
                Optional<String> reason = reasonToPin(history, target);
                changed.set(reason.isPresent());
                return reason.map(why -> pin(history, earlier, false, why)).orElse(history);
            });
            if (changed.get()) {
                stage.abandon("an administrator rolled back");
            }
        });
        if (changed.get()) {
            report.changed(ReloadOutcome.ROLLED_BACK);
        }
        return changed.get();
    }

    /** A rollback to the live revision does nothing, unless there is a candidate to withdraw. */
    private Optional<String> reasonToPin(RevisionHistory history, String target) {
        return history.live().equals(target)
                ? stage.running().map(attempt -> "an administrator withdrew " + attempt.revision() + " from the gate")
                : Optional.of("an administrator rolled back from " + history.live());
    }

    /** Does nothing if the failing revision has been replaced meanwhile. Throws {@link Refused}. */
    void automatically(String failing, Scheduler earlier, String reason) {
        live.withoutSwaps(() -> {
            if (live.change(
                    earlier,
                    history -> history.live().equals(failing) ? pin(history, earlier, true, reason) : history)) {
                stage.abandon("the server rolled back");
                report.changed(ReloadOutcome.ROLLED_BACK_AUTOMATICALLY);
            }
        });
    }

    /** A candidate that waits for the gate is withdrawn too. */
    private RevisionHistory pin(RevisionHistory history, Scheduler earlier, boolean automatic, String reason) {
        String fingerprint = folders.state().fingerprint();
        RevisionHistory pinned =
                history.rolledBack(earlier.rulebook().revision(), fingerprint, automatic, reason, clock.instant());
        return stage.running()
                .map(attempt -> pinned.found(pinned.origin(), attempt.revision(), fingerprint, clock.instant()))
                .orElse(pinned);
    }
}

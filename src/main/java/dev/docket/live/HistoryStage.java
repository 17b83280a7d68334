package dev.docket.live;

import dev.docket.engine.RuleFiles;
import dev.docket.live.daemon.Background;
import dev.docket.live.daemon.Log;
import dev.docket.live.gate.GateStatus;
import dev.docket.live.gate.GateStatus.State;
import dev.docket.live.gate.Histories;
import dev.docket.live.gate.HistoryTrial;
import dev.docket.live.gate.Refused;
import dev.docket.live.revision.RevisionHistory;
import dev.docket.live.revision.Sources;
import dev.docket.model.PolicySpec;
import dev.docket.replay.gate.GateSpec;
import dev.docket.schedule.Scheduler;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps track of the one candidate that waits for the replay of the groups' history, and of the last verdict. */
final class HistoryStage {
    /**
     * A candidate on trial.
     *
     * @param basis the revisions as they stood when it began
     * @param outcome completes once the candidate is live, or fails with {@link Refused}
     */
    record Attempt(
            Scheduler candidate,
            String fingerprint,
            RevisionHistory basis,
            HistoryTrial trial,
            CompletableFuture<Void> outcome) {
        String revision() {
            return candidate.rulebook().revision();
        }
    }

    private final Supplier<Map<String, PolicySpec>> groups;
    private final Histories histories;
    private final Map<State, Long> counts = new ConcurrentHashMap<>();
    private volatile @Nullable Attempt running;
    private volatile @Nullable GateStatus last;
    private volatile @Nullable RuleFiles lastTried;

    HistoryStage(Supplier<Map<String, PolicySpec>> groups, Histories histories) {
        this.groups = groups;
        this.histories = histories;
    }

    @Nullable GateStatus status() {
        Attempt attempt = running;
        return attempt == null ? last : attempt.trial().status();
    }

    long timesOf(State outcome) {
        return counts.getOrDefault(outcome, 0L);
    }

    /** A candidate is stored only once it is live, and an admin must be able to read it before that. */
    Optional<Sources> sourcesOfCandidate(String revision) {
        return Optional.ofNullable(lastTried)
                .filter(files -> files.revision().equals(revision))
                .map(Sources::of);
    }

    Optional<Attempt> running() {
        return Optional.ofNullable(running);
    }

    /** Returns at once. {@code conclude} is called on another thread when the trial ends, however it does. */
    Attempt begin(
            LiveRevision live,
            Scheduler candidate,
            String fingerprint,
            List<GateSpec> gates,
            Consumer<Attempt> conclude) {
        var trial = new HistoryTrial(live.scheduler().rulebook(), candidate.rulebook(), gates, groups.get(), histories);
        var attempt = new Attempt(candidate, fingerprint, live.history(), trial, new CompletableFuture<>());
        running = attempt;
        lastTried = candidate.rulebook().files();
        Log.info("Replaying the groups' history under revision %s, while %s stays live"
                .formatted(attempt.revision(), live.history().live()));
        Background.once("gate", () -> {
            try {
                trial.run();
                conclude.accept(attempt);
                attempt.outcome().complete(null);
            } catch (Refused refused) {
                attempt.outcome().completeExceptionally(refused);
            } catch (RuntimeException | Error fault) {
                abandon(attempt, "of an internal fault: " + fault);
                attempt.outcome().completeExceptionally(fault);
            }
        });
        return attempt;
    }

    void abandon(String why) {
        running().ifPresent(attempt -> abandon(attempt, why));
    }

    /** Does nothing if the attempt is over. */
    synchronized void abandon(Attempt attempt, String why) {
        if (attempt.equals(running)) {
            GateStatus abandoned = attempt.trial().abandon(why);
            end(abandoned);
            Log.info("Revision " + attempt.revision() + " does not go live: " + abandoned.message());
            attempt.outcome().completeExceptionally(Refused.by(abandoned));
        }
    }

    /** The verdict of a trial that has ended; empty if the attempt has been abandoned. */
    synchronized Optional<GateStatus> finish(Attempt attempt) {
        if (!attempt.equals(running)) {
            return Optional.empty();
        }
        GateStatus verdict = attempt.trial().status();
        end(verdict);
        return Optional.of(verdict);
    }

    synchronized void overruled(GateStatus refusal, String admin) {
        end(refusal.endedAs(State.OVERRULED, "overruled by " + admin + "\n" + refusal.message()));
    }

    /** For folders that are in order without a replay. A verdict is still of interest only if it is the one that let their rules go live. */
    synchronized void passedBy(String revision) {
        GateStatus status = last;
        boolean admitted = status != null
                && status.revision().equals(revision)
                && (status.state() == State.PASSED || status.state() == State.OVERRULED);
        last = admitted ? status : null;
    }

    private void end(GateStatus status) {
        last = status;
        running = null;
        counts.merge(status.state(), 1L, Long::sum);
    }
}

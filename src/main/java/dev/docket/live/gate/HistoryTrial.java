package dev.docket.live.gate;

import dev.docket.engine.Rulebook;
import dev.docket.live.daemon.Background;
import dev.docket.live.gate.GateStatus.State;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.PolicySpec;
import dev.docket.replay.Figures;
import dev.docket.replay.Replay;
import dev.docket.replay.Variant;
import dev.docket.replay.gate.GateReport;
import dev.docket.replay.gate.GateSpec;
import dev.docket.replay.gate.GateText;
import dev.docket.replay.gate.Judgement;
import dev.docket.schedule.Scheduler;
import dev.docket.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One replay of every group's history under the live rules and under a candidate. It runs on threads of its own, which are never
 * interrupted, since that would close an embedded database. They stop at the end of a round once the trial has a verdict.
 */
public final class HistoryTrial {
    private static final String STATELESS = "requests that bring their own snapshot, which leave no history";

    /** The replays of one history run side by side only if that still leaves a core for requests. */
    private static final boolean SIDE_BY_SIDE = Runtime.getRuntime().availableProcessors() > 2;

    /** One reading of a group's history, which serves all the gate files that ask for this much of it. */
    private record Part(String group, PolicySpec policy, List<GateSpec> gates) {}

    private final Rulebook live;
    private final Rulebook candidate;
    private final Histories histories;
    private final List<Part> parts = new ArrayList<>();
    private final Duration timeLimit;
    private final Instant startedAt = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private final CompletableFuture<GateStatus> verdict = new CompletableFuture<>();
    private final List<GateReport> reports = new CopyOnWriteArrayList<>();
    private final Set<String> notCovered = new CopyOnWriteArraySet<>();
    private volatile Progress progress = new Progress(0, "", 0);

    /** How far the two replays of one part have come. */
    private record Progress(int part, String group, int jobs, AtomicInteger doneBefore, AtomicInteger doneAfter) {
        Progress(int part, String group, int jobs) {
            this(part, group, jobs, new AtomicInteger(), new AtomicInteger());
        }

        double parts() {
            return part + (doneBefore.get() + doneAfter.get()) / (2.0 * Math.max(1, jobs));
        }
    }

    /** There is at least one gate. The longest of their time limits holds, as the replays are shared. */
    public HistoryTrial(
            Rulebook live,
            Rulebook candidate,
            List<GateSpec> gates,
            Map<String, PolicySpec> groups,
            Histories histories) {
        this.live = live.countingApart();
        this.candidate = candidate.countingApart();
        this.histories = histories;
        timeLimit = gates.stream()
                .map(GateSpec::timeLimit)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        Map<Optional<Duration>, List<GateSpec>> byHistory = gates.stream()
                .collect(Collectors.groupingBy(
                        gate -> Optional.ofNullable(gate.history()), LinkedHashMap::new, Collectors.toList()));
        groups.forEach(
                (group, policy) -> byHistory.values().forEach(alike -> parts.add(new Part(group, policy, alike))));
    }

    /** Runs it, and returns with the verdict as soon as there is one. A rule that is stuck in one call cannot hold that up. */
    public GateStatus run() {
        Background.once("gate-replay", this::replayAll);
        try {
            return verdict.get(timeLimit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            end(
                    State.TIMED_OUT,
                    "the time limit of %s ran out at %d%%, %s; raise timeLimit in the gate file, or shorten its history"
                            .formatted(Figures.span((double) timeLimit.toMillis()), percent(), activity()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            abandon("the server is stopping");
        } catch (ExecutionException e) {
            throw new IllegalStateException("a verdict is never an exception", e);
        }
        return verdict.join();
    }

    /** Stops the replays, and gives the status that says so, even if they had just reached a verdict. */
    public GateStatus abandon(String why) {
        GateStatus abandoned = status().endedAs(State.ABANDONED, "the replay was abandoned, because " + why);
        verdict.complete(abandoned);
        return abandoned;
    }

    public GateStatus status() {
        return verdict.isDone() ? verdict.join() : status(State.RUNNING, percent(), activity());
    }

    private void replayAll() {
        try {
            for (int part = 0; part < parts.size() && !verdict.isDone(); part++) {
                replay(part);
            }
            progress = new Progress(parts.size(), "", 0);
            notCovered.add(parts.isEmpty() ? "everything, as there is no resource group to replay" : STATELESS);
            end(reports.stream().allMatch(GateReport::passed) ? State.PASSED : State.REFUSED, "");
        } catch (RuntimeException | Error thrown) {
            Throwable fault =
                    thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
            end(
                    State.FAILED,
                    "group " + progress.group() + ": "
                            + (fault instanceof BadRules ? fault.getMessage() : "internal fault: " + fault));
        }
    }

    private void replay(int index) {
        Part part = parts.get(index);
        progress = new Progress(index, part.group(), 0);
        Duration since = part.gates().get(0).history();
        Trace trace = read(part.group(), since).orElse(null);
        if (trace == null) {
            notCovered.add("group " + part.group() + ", which passes because it has no history"
                    + (since == null ? "" : " in the last " + Figures.span((double) since.toMillis())));
            return;
        }
        Progress now = new Progress(index, part.group(), trace.jobs().size());
        progress = now;
        Executor second = SIDE_BY_SIDE ? work -> Background.once("gate-replay", work) : Runnable::run;
        CompletableFuture<Replay> after = CompletableFuture.supplyAsync(
                () -> replay(trace, candidate, part.policy(), now.doneAfter(), "the new rules fail on its history"),
                second);
        if (after.isCompletedExceptionally()) {
            after.join();
        }
        Replay before = replay(
                trace,
                live,
                part.policy(),
                now.doneBefore(),
                "there is nothing to compare with, as the live rules fail on its history");
        Judgement judgement = new Judgement(before, after.join());
        part.gates()
                .forEach(gate ->
                        reports.add(judgement.by(gate, "group " + part.group()).ofGroup(part.group())));
    }

    private Optional<Trace> read(String group, @Nullable Duration since) {
        try {
            return histories.of(group, since);
        } catch (RuntimeException e) {
            end(State.FAILED, "the history of group " + group + " cannot be read: " + e.getMessage());
            throw e;
        }
    }

    /** On a scheduler of its own, so that the verdicts that the group has warmed stay with the group. */
    private Replay replay(Trace trace, Rulebook rules, PolicySpec policy, AtomicInteger done, String onFailure) {
        var variant = new Variant(rules.revision(), new Scheduler(rules), policy, List.of());
        try {
            return Replay.of(trace, variant, Duration.ZERO, jobs -> {
                if (verdict.isDone()) {
                    throw new CancellationException();
                }
                done.set(jobs);
            });
        } catch (BadRules | BadInput fault) {
            throw new BadRules(onFailure + ": " + fault.getMessage());
        }
    }

    /** The first verdict stands. The reports that refuse come before those that pass. */
    private void end(State state, String cause) {
        StringBuilder message = new StringBuilder(cause.isEmpty() ? "" : cause + "\n");
        reports.stream()
                .sorted(Comparator.comparing(GateReport::passed))
                .map(GateText::render)
                .forEach(message::append);
        notCovered.forEach(note -> message.append("not covered: ").append(note).append('\n'));
        verdict.complete(status(state, percent(), message.toString().strip()));
    }

    private int percent() {
        return parts.isEmpty() ? 100 : (int) (100 * progress.parts() / parts.size());
    }

    private String activity() {
        Progress now = progress;
        if (now.group().isEmpty()) {
            return "starting";
        }
        return now.jobs() == 0
                ? "reading the history of group " + now.group()
                : "replaying %s of group %s".formatted(Figures.count(now.jobs(), "job"), now.group());
    }

    private GateStatus status(State state, int percent, String message) {
        return new GateStatus(
                state,
                candidate.revision(),
                live.revision(),
                startedAt,
                startedAt.plus(timeLimit),
                percent,
                message,
                List.copyOf(reports),
                List.copyOf(notCovered));
    }
}

package dev.docket.group;

import dev.docket.api.GroupBody;
import dev.docket.group.calls.SetAsideJobs;
import dev.docket.group.state.Group;
import dev.docket.group.state.GroupClock;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.HistoryRecorder;
import dev.docket.group.state.JobRecord;
import dev.docket.group.state.JobTransitions;
import dev.docket.live.LiveRules;
import dev.docket.live.ShadowRules;
import dev.docket.live.gate.RoundRequest;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Instants;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import dev.docket.schedule.session.RoundTimer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a group's round, carries out its decisions, and sets the time of the next. */
final class RoundRunner {
    private static final RoundTimer TIMER = new RoundTimer(Duration.ofSeconds(30));
    private static final int MOST_WARNINGS = 100;
    private static final int BYTES_OF_A_PAST_ENTRY = 64;

    private static final Duration AFTER_A_FAILURE = Duration.ofSeconds(2);

    private final LiveRules rules;
    private final ShadowRules shadow;
    private final Stopwatch stopwatch;

    RoundRunner(LiveRules rules, ShadowRules shadow, Stopwatch stopwatch) {
        this.rules = rules;
        this.shadow = shadow;
        this.stopwatch = stopwatch;
    }

    /** What the rules failed with, in which case nothing has been decided. */
    Optional<RuntimeException> run(GroupTransaction transaction) {
        Group group = transaction.group();
        Instant now = transaction.now();
        JobTransitions transitions = new JobTransitions(transaction);
        SetAsideJobs.makeUpDefaults(transaction);
        for (JobRecord job : GroupClock.pastTheirGrace(group, now)) {
            transitions.stopped(
                    job, "grace-period-ended", "it was not reported stopped in time, and its room is taken to be free");
        }
        HistoryRecorder.roundBegins(transaction);
        Scheduler scheduler = transaction.scheduler();
        Supplier<RoundRequest> request = () -> requestOf(transaction);
        shadow.compareLater(group.name, request, scheduler);
        Answer answer;
        try {
            answer = stopwatch.time(() -> group.session.advance(
                    transaction, round -> rules.onProbation(scheduler, request, round), transitions::carryOut));
        } catch (BadRules | BadInput fault) {
            record(transaction, null, String.valueOf(fault.getMessage()), now.plus(AFTER_A_FAILURE));
            return Optional.of(fault);
        }
        record(
                transaction,
                answer,
                null,
                TIMER.dueAfter(answer, group.tally().waiting() > 0, group.session.drifts(), now));
        return Optional.empty();
    }

    private static RoundRequest requestOf(GroupTransaction transaction) {
        Snapshot snapshot = transaction.snapshot();
        long past =
                (long) snapshot.past().usage().size() + snapshot.past().ended().size();
        return new RoundRequest(snapshot, (int) (transaction.group().characters() + past * BYTES_OF_A_PAST_ENTRY));
    }

    private static void record(
            GroupTransaction transaction, @Nullable Answer answer, @Nullable String failure, @Nullable Instant due) {
        Group group = transaction.group();
        for (JobRecord job : group.stopping) {
            due = Instants.earlierIfAny(due, job.stopBy);
        }
        group.row.dueAt = due == null ? null : GroupClock.roundedUp(due);
        String revision = transaction.scheduler().rulebook().revision();
        group.lastRound = new GroupBody.Round(
                failure,
                transaction.now(),
                revision,
                answer == null
                        ? List.of()
                        : answer.warnings().stream().limit(MOST_WARNINGS).toList(),
                answer == null ? null : SetAsideJobs.report(group, answer.setAside()));
        group.unsaved.any = true;
    }
}

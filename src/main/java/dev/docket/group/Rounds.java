package dev.docket.group;

import dev.docket.live.LiveRules;
import dev.docket.live.Request;
import dev.docket.live.Shadow;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Decision;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a group's round, carries out its decisions, and sets the time of the next. */
final class Rounds {
    /** Rules may read the clock in ways that give no time to wake at. */
    private static final Duration WHILE_JOBS_WAIT = Duration.ofSeconds(30);

    private static final Duration AFTER_A_FAILURE = Duration.ofSeconds(2);

    private final LiveRules rules;
    private final Shadow shadow;
    private final Stopwatch stopwatch;

    Rounds(LiveRules rules, Shadow shadow, Stopwatch stopwatch) {
        this.rules = rules;
        this.shadow = shadow;
        this.stopwatch = stopwatch;
    }

    /** What the rules failed with, in which case nothing has been decided. */
    Optional<RuntimeException> run(Visit visit) {
        Group group = visit.group();
        Instant now = visit.now();
        Transitions transitions = new Transitions(visit);
        for (KeptJob job : List.copyOf(group.stopping)) {
            if (!now.isBefore(Objects.requireNonNull(job.stopBy))) {
                transitions.requeue(
                        job,
                        "grace-period-ended",
                        "it was not reported stopped in time, and its room is taken to be free");
            }
        }
        Request request = new Request(visit.snapshot(), (int) group.characters());
        Answer answer;
        try {
            answer = stopwatch.time(() -> rules.decideForGroup(visit.scheduler(), request));
        } catch (BadRules | BadInput fault) {
            group.waits = Map.of();
            record(visit, List.of(), String.valueOf(fault.getMessage()), now.plus(AFTER_A_FAILURE));
            return Optional.of(fault);
        }
        shadow.compareLater(request, answer);
        answer.decisions().forEach(transitions::carryOut);
        group.waits = waitsOf(answer);
        Instant due = group.tally().waiting() == 0 ? null : now.plus(WHILE_JOBS_WAIT);
        record(visit, answer.warnings(), null, earlier(due, answer.nextDue()));
        return Optional.empty();
    }

    /** The group's waits. After another server's round they are worked out again, as that costs less than storing them. */
    static Map<String, Decision> waits(Visit visit) {
        Group group = visit.group();
        if (group.waits == null) {
            try {
                group.waits = waitsOf(visit.scheduler().decide(visit.snapshot()));
            } catch (BadRules | BadInput fault) {
                group.waits = Map.of();
            }
        }
        return group.waits;
    }

    private static Map<String, Decision> waitsOf(Answer answer) {
        Map<String, Decision> waits = new LinkedHashMap<>(2 * answer.decisions().size());
        for (Decision decision : answer.decisions()) {
            if (decision.action() == Decision.Action.WAIT) {
                waits.put(decision.job(), decision);
            }
        }
        return waits;
    }

    private static void record(Visit visit, List<String> warnings, @Nullable String failure, @Nullable Instant due) {
        Group group = visit.group();
        for (KeptJob job : group.stopping) {
            due = earlier(due, job.stopBy);
        }
        group.row.dueAt = due == null ? null : Times.roundedUp(due);
        group.row.lastRound =
                new RoundRecord(visit.now(), visit.scheduler().rulebook().revision(), warnings, failure).toJson();
        group.failing = failure != null;
        group.pending.any = true;
    }

    private static @Nullable Instant earlier(@Nullable Instant one, @Nullable Instant other) {
        return one == null || (other != null && other.isBefore(one)) ? other : one;
    }
}

package dev.docket.group;

import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.schedule.Scheduler;
import dev.docket.schedule.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What this server's last round has left of a group: the books for the next round, and the reasons for the waits. Those
 * are not stored, as it costs less to work them out again after another server's round.
 */
final class Standing {
    private @Nullable Timeline timeline;
    private @Nullable Scheduler scheduler;

    /** Whether the timeline is as the group is, and so can run its next round. */
    private boolean inStep;

    /** Whether the timeline has run a round since the group last changed, or has failed to. */
    private boolean decided;

    void submitted(JobSpec job) {
        tell(job.running() == null && job.reserved().isEmpty(), books -> books.submit(job));
    }

    void ended(String id) {
        tell(true, books -> books.end(id));
    }

    /** For any other change. */
    void outdated() {
        inStep = false;
        decided = false;
    }

    /** Runs a round, and has {@code carryOut} bring the group into step with it. Throws as {@link Scheduler#decide} does. */
    Answer advance(Visit visit, Consumer<Answer> carryOut) {
        Answer answer = round(visit);
        carryOut.accept(answer);
        inStep = true;
        decided = true;
        return answer;
    }

    /** The ids of the waiting jobs, in queue order. Empty while the rules fail. */
    List<String> queue(Visit visit) {
        return ask(visit, Timeline::queue).orElse(List.of());
    }

    Optional<Decision> waitOf(Visit visit, String id) {
        return ask(visit, books -> books.waitOf(id));
    }

    Optional<Integer> priorityOf(Visit visit, String id) {
        return ask(visit, books -> books.priorityOf(id));
    }

    private <T> Optional<T> ask(Visit visit, Function<Timeline, @Nullable T> question) {
        try {
            if (!decided) {
                // Nothing of this round is carried out.
                round(visit);
            }
            return Optional.ofNullable(timeline).map(question);
        } catch (BadRules | BadInput fault) {
            timeline = null;
            inStep = false;
            return Optional.empty();
        }
    }

    private Answer round(Visit visit) {
        Timeline books = timeline;
        boolean goesOn = books != null && inStep && scheduler == visit.scheduler();
        // Should the rules fail, their session is of no further use.
        timeline = null;
        inStep = false;
        decided = true;
        if (books != null && !goesOn) {
            books.close();
        }
        books = books != null && goesOn ? books : visit.scheduler().timeline(visit.snapshot());
        Answer answer = books.advanceWithNewWaits(visit.now());
        timeline = books;
        scheduler = visit.scheduler();
        return answer;
    }

    private void tell(boolean canTell, Consumer<Timeline> change) {
        inStep &= canTell;
        decided = false;
        if (inStep && timeline != null) {
            change.accept(timeline);
        }
    }
}

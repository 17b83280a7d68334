package dev.docket.replay;

import dev.docket.model.PolicySpec;
import dev.docket.model.PriorityScale;
import dev.docket.schedule.Scheduler;
import dev.docket.trace.Trace;
import dev.docket.trace.TraceJob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The rules and the policy that a trace is replayed under.
 *
 * @param warnings what the reader of the policy noticed
 * @param actual whether it stands for what really happened, so that nothing is simulated
 */
public record Variant(String name, Scheduler scheduler, PolicySpec policy, List<String> warnings, boolean actual) {
    /** The name of what really happened. */
    public static final String ACTUAL = "actual";

    public Variant(String name, Scheduler scheduler, PolicySpec policy, List<String> warnings) {
        this(name, scheduler, policy, warnings, false);
    }

    public String revision() {
        return scheduler.rulebook().revision();
    }

    public boolean preempts() {
        return !policy.evictable().isEmpty();
    }

    /** Its own warnings, and those about a trace that it may misread. */
    List<String> warningsOn(Trace trace) {
        List<String> all = new ArrayList<>(warnings);
        PriorityScale scale = policy.scale();
        if (trace.prefixesPriorities() && scale.prefix().isEmpty()) {
            all.add("the trace writes priorities as TI-ONE does, where P0 is the highest, but this policy's run "
                    + scale.range());
        }
        Instant longAfter = trace.jobs().stream()
                .map(TraceJob::eligibleAt)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH)
                .plus(Duration.ofDays(365));
        if (!trace.timeScale().dates()
                && policy.sharing().reservations().stream()
                        .anyMatch(reservation -> reservation.from().isAfter(longAfter))) {
            all.add("the trace has no dates, so for Options.reservations its second 0 is " + Instant.EPOCH);
        }
        return all;
    }
}

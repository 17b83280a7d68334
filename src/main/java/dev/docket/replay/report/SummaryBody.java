package dev.docket.replay.report;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.docket.model.Reason;
import dev.docket.model.Text;
import dev.docket.replay.Figures;
import dev.docket.replay.JobHistory;
import dev.docket.replay.Replay;
import dev.docket.replay.Variant;
import dev.docket.replay.summary.Grouping;
import dev.docket.replay.summary.Spread;
import dev.docket.replay.summary.Summary;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A replay's summary for a program. A figure that has no value, such as the mean of no waits, is written as null. */
@JsonInclude
public record SummaryBody(
        @Nullable String revision,
        @Nullable String queue,
        @Nullable String placement,
        @Nullable Boolean preempt,
        int nodes,
        long devices,
        int jobs,
        int started,
        int finished,
        @Nullable BigDecimal spanSeconds,
        @Nullable BigDecimal allocation,
        @Nullable BigDecimal allocationDuringArrivals,
        @Nullable BigDecimal devicesAtWork,
        @Nullable BigDecimal peakAllocation,
        @Nullable BigDecimal fragmentation,
        Seconds waitSeconds,
        Seconds completionSeconds,
        long preemptions,
        long shrinks,
        long moves,
        @Nullable BigDecimal deviceHoursLost,
        @Nullable BigDecimal queuedAgainSeconds,
        @JsonAnyGetter Map<String, List<Part>> parts,
        List<LeftOver> neverStarted,
        List<LeftOver> unfinished,
        List<LeftOver> stopped,
        List<String> warnings) {

    @JsonInclude
    record Seconds(
            @Nullable BigDecimal mean,
            @Nullable BigDecimal p50,
            @Nullable BigDecimal p99,
            @Nullable BigDecimal max) {
        static Seconds of(Spread spread) {
            return new Seconds(
                    seconds(spread.mean()),
                    seconds(spread.percentile(50)),
                    seconds(spread.percentile(99)),
                    seconds(spread.max()));
        }
    }

    record Part(
            @JsonAnyGetter Map<String, @Nullable Object> label,
            int jobs,
            int started,
            Seconds waitSeconds,
            Seconds completionSeconds,
            long preemptions,
            @Nullable BigDecimal deviceHoursLost) {
        static Part of(Map<String, @Nullable Object> label, List<JobHistory> jobs) {
            Spread waits = Spread.ofWaits(jobs);
            return new Part(
                    label,
                    jobs.size(),
                    waits.count(),
                    Seconds.of(waits),
                    Seconds.of(Spread.ofCompletions(jobs)),
                    jobs.stream().mapToLong(job -> job.preemptions()).sum(),
                    number(jobs.stream()
                            .mapToDouble(JobHistory::deviceHoursLost)
                            .sum()));
        }
    }

    record LeftOver(String job, Reason reason) {
        static List<LeftOver> of(List<JobHistory> jobs) {
            return jobs.stream()
                    .map(job -> new LeftOver(job.spec().id(), Summary.reasonOf(job)))
                    .toList();
        }
    }

    public static SummaryBody of(Summary summary) {
        Replay replay = summary.replay;
        Variant variant = replay.variant();
        return new SummaryBody(
                variant.actual() ? null : variant.revision(),
                variant.actual() ? null : variant.policy().queue(),
                variant.actual() ? null : variant.policy().placement(),
                variant.actual() ? null : variant.preempts(),
                replay.occupancy().nodes(),
                replay.occupancy().devices(),
                replay.jobs().size(),
                summary.waits.count(),
                summary.completions.count(),
                seconds((double) summary.span),
                number(summary.allocation),
                number(summary.allocationDuringArrivals),
                number(summary.devicesAtWork),
                number(summary.peakAllocation),
                number(summary.fragmentation),
                Seconds.of(summary.waits),
                Seconds.of(summary.completions),
                summary.preemptions,
                summary.shrinks,
                summary.moves,
                number(summary.deviceHoursLost),
                seconds((double) summary.queuedAgainFor),
                Grouping.everyWay(replay, Part::of),
                LeftOver.of(summary.neverStarted),
                LeftOver.of(summary.unfinished),
                LeftOver.of(summary.stopped),
                replay.warnings());
    }

    static @Nullable BigDecimal seconds(double millis) {
        return Double.isNaN(millis) ? null : Text.rounded(millis / Figures.SECOND, 3);
    }

    private static @Nullable BigDecimal number(double amount) {
        return Double.isNaN(amount) ? null : Text.rounded(amount, 6);
    }
}

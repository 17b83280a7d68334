package dev.docket.replay.report;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.replay.summary.Comparison;
import dev.docket.replay.summary.Grouping;
import dev.docket.replay.summary.Shift;
import dev.docket.replay.summary.Summary;
import dev.docket.replay.summary.TradeOff;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replays side by side, for a program. */
public record ComparisonBody(List<Run> runs, @Nullable Swept sweep, List<String> warnings) {

    record Swept(String key, List<SweptValue> values) {
        static Swept of(TradeOff tradeOff) {
            return new Swept(
                    tradeOff.key,
                    tradeOff.points.stream()
                            .map(point -> new SweptValue(
                                    point.value(),
                                    point.run().name(),
                                    tradeOff.goals.stream()
                                            .filter(goal -> tradeOff.isBest(point, goal))
                                            .map(goal -> goal.field)
                                            .toList(),
                                    tradeOff.beatenBy(point)))
                            .toList());
        }
    }

    record SweptValue(String value, String run, List<String> bestIn, List<String> beatenBy) {}

    /** The baseline has no change. */
    record Run(
            String name,
            @JsonUnwrapped SummaryBody summary,
            @Nullable Change change) {}

    record Change(
            @JsonUnwrapped Counts all,
            @JsonAnyGetter Map<String, List<Part>> parts,
            List<Moved> greatestGains,
            List<Moved> greatestLosses) {}

    record Part(
            @JsonAnyGetter Map<String, @Nullable Object> label,
            @JsonUnwrapped Counts counts) {}

    @JsonInclude
    record Counts(
            long sooner,
            long later,
            long unchanged,
            long finishOnlyHere,
            long finishOnlyInBaseline,
            @Nullable BigDecimal meanSeconds) {
        static Counts of(Shift shift) {
            return new Counts(
                    shift.sooner(),
                    shift.later(),
                    shift.unchanged(),
                    shift.finishOnlyHere(),
                    shift.finishOnlyInBaseline(),
                    SummaryBody.seconds(shift.meanChange()));
        }
    }

    record Moved(String job, @Nullable BigDecimal seconds) {
        static List<Moved> of(List<Shift.Pair> pairs) {
            return pairs.stream()
                    .map(pair -> new Moved(pair.before().spec().id(), SummaryBody.seconds((double) pair.change())))
                    .toList();
        }
    }

    public static ComparisonBody of(Comparison comparison) {
        List<Run> runs = comparison.runs().stream()
                .map(run -> new Run(
                        run.name(), SummaryBody.of(run), run == comparison.baseline() ? null : change(comparison, run)))
                .toList();
        return new ComparisonBody(runs, comparison.tradeOff().map(Swept::of).orElse(null), comparison.warnings());
    }

    private static Change change(Comparison comparison, Summary run) {
        Shift all = comparison.shift(run);
        return new Change(
                Counts.of(all),
                Grouping.everyWay(
                        comparison.baseline().replay,
                        (label, jobs) -> new Part(label, Counts.of(new Shift(jobs, run)))),
                Moved.of(all.greatestGains()),
                Moved.of(all.greatestLosses()));
    }
}

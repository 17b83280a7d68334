package dev.docket.replay.gate;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.docket.replay.JobResult;
import dev.docket.replay.summary.Spread;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.text.CaseUtils;
import org.jspecify.annotations.Nullable;

/** The figures that a gate can limit. Each is taken over the same jobs in both replays: those that have its measure in the baseline. */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
public enum GateFigure {
    NEVER_STARTED(Measure.WAIT),
    NEVER_FINISHED(Measure.COMPLETION),
    MEAN_WAIT(Measure.WAIT, ofSpans(Spread::mean)),
    P50_WAIT(Measure.WAIT, ofSpans(waits -> waits.percentile(50))),
    P99_WAIT(Measure.WAIT, ofSpans(waits -> waits.percentile(99))),
    MAX_WAIT(Measure.WAIT, ofSpans(Spread::max)),
    MEAN_COMPLETION(Measure.COMPLETION, ofSpans(Spread::mean)),
    P99_COMPLETION(Measure.COMPLETION, ofSpans(completions -> completions.percentile(99))),
    PREEMPTIONS(Measure.PREEMPTIONS, DoubleStream::sum),
    DEVICE_HOURS_LOST(Measure.WORK_LOST, DoubleStream::sum),
    RULE_FAILURES(Measure.SOUNDNESS);

    final Measure measure;
    final Unit unit;

    /** Null for a count of the jobs that lack the measure. */
    private final @Nullable ToDoubleFunction<DoubleStream> statistic;

    GateFigure(Measure lacking) {
        measure = lacking;
        unit = Unit.COUNT;
        statistic = null;
    }

    GateFigure(Measure measure, ToDoubleFunction<DoubleStream> statistic) {
        this.measure = measure;
        unit = measure.unit;
        this.statistic = statistic;
    }

    private static ToDoubleFunction<DoubleStream> ofSpans(ToDoubleFunction<Spread> statistic) {
        return seconds ->
                statistic.applyAsDouble(new Spread(seconds.mapToLong(span -> Math.round(1000 * span)))) / 1000;
    }

    /** Its key in a gate file. */
    @JsonValue
    public String key() {
        return CaseUtils.toCamelCase(name(), false, '_');
    }

    /** Whether it counts the jobs that get somewhere under the baseline alone, and so is zero there. */
    boolean countsLosses() {
        return statistic == null;
    }

    double of(Stream<JobResult> jobs, long end) {
        return statistic == null
                ? (double) jobs.filter(job -> !measure.isKnown(job)).count()
                : statistic.applyAsDouble(jobs.mapToDouble(job -> measure.of(job, end)));
    }
}

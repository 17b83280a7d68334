package dev.docket.replay.summary;

import dev.docket.replay.Figures;
import java.util.EnumSet;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** The rows of a summary for people, in a terminal and in the report. */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
public enum Figure {
    ALLOCATION("allocation", Figures::percent, summary -> summary.allocation),
    DURING_ARRIVALS("allocation while jobs arrive", Figures::percent, summary -> summary.allocationDuringArrivals),
    AT_WORK("devices at work that is kept", Figures::tenths, summary -> summary.devicesAtWork),
    PEAK("peak allocation", Figures::percent, summary -> summary.peakAllocation),
    FRAGMENTATION("fragmentation", Figures::percent, summary -> summary.fragmentation),
    MEAN_WAIT("mean wait", Figures::span, summary -> summary.waits.mean()),
    P50_WAIT("p50 wait", Figures::span, summary -> summary.waits.percentile(50)),
    P99_WAIT("p99 wait", Figures::span, summary -> summary.waits.percentile(99)),
    LONGEST_WAIT("longest wait", Figures::span, summary -> summary.waits.max()),
    MEAN_COMPLETION("mean completion time", Figures::span, summary -> summary.completions.mean()),
    P99_COMPLETION("p99 completion time", Figures::span, summary -> summary.completions.percentile(99)),
    SPAN("first arrival to last end", Figures::span, summary -> (double) summary.span),
    PREEMPTIONS("preemptions", Figure::count, summary -> (double) summary.preemptions),
    SHRINKS("shrinks", Figure::count, summary -> (double) summary.shrinks),
    MOVES("moves", Figure::count, summary -> (double) summary.moves),
    LOST("device-hours lost", Figures::tenths, summary -> summary.deviceHoursLost),
    STOPPED("jobs stopped", Figure::count, summary -> summary.stopped.size()),
    NEVER_STARTED("jobs that never started", Figure::count, summary -> summary.neverStarted.size());

    public final String label;
    private final DoubleFunction<String> format;
    private final ToDoubleFunction<Summary> measure;

    Figure(String label, DoubleFunction<String> format, ToDoubleFunction<Summary> measure) {
        this.label = label;
        this.format = format;
        this.measure = measure;
    }

    public double in(Summary summary) {
        return measure.applyAsDouble(summary);
    }

    public String text(Summary summary) {
        return format.apply(in(summary));
    }

    public boolean isSpan() {
        return EnumSet.range(MEAN_WAIT, SPAN).contains(this);
    }

    public boolean isShare() {
        return this == ALLOCATION || this == DURING_ARRIVALS || this == PEAK || this == FRAGMENTATION;
    }

    private static String count(double amount) {
        return Figures.count((long) amount);
    }
}

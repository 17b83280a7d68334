package dev.docket.history.trends;

import dev.docket.document.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A span of time, cut at round times into the intervals that make the points of a plot. Times are in milliseconds. */
final class Intervals {
    private static final int MOST = 200;

    private static final List<Long> ROUND_STEPS = Stream.of(
                    "1s", "2s", "5s", "10s", "20s", "30s", "1m", "2m", "5m", "10m", "20m", "30m", "1h", "2h", "3h",
                    "6h", "12h")
            .map(text -> Durations.parse(text).toMillis())
            .toList();

    private static final long DAY = Duration.ofDays(1).toMillis();

    /** Is told of the part of a piece that lies in one interval. */
    interface Part {
        void accept(int interval, long from, long to, double value);
    }

    final long from;
    final long to;
    final long step;
    final int count;

    /** The first and the last interval may be shorter than the step. */
    Intervals(long from, long to) {
        long least = (to - from + MOST - 1) / MOST;
        this.from = from;
        this.to = to;
        this.step =
                ROUND_STEPS.stream().filter(each -> each >= least).findFirst().orElse((least / DAY + 1) * DAY);
        this.count = (int) (Math.floorDiv(to - 1, step) - Math.floorDiv(from, step)) + 1;
    }

    /** The end of the span belongs to the last. */
    int indexOf(long time) {
        return (int) Math.min(count - 1L, Math.floorDiv(time, step) - Math.floorDiv(from, step));
    }

    /** Where an interval begins, and the one before it ends. */
    long edge(int interval) {
        return Math.max(from, Math.min(to, (Math.floorDiv(from, step) + interval) * step));
    }

    Steps.Piece splitting(Part part) {
        return (begin, end, value) -> {
            for (int i = indexOf(begin); i < count && edge(i) < end; i++) {
                part.accept(i, Math.max(begin, edge(i)), Math.min(end, edge(i + 1)), value);
            }
        };
    }

    /** Adds each piece to the means of its intervals. */
    Steps.Piece averagingInto(double[] means) {
        return splitting((i, begin, end, value) ->
                means[i] += value * (double) (end - begin) / (double) (edge(i + 1) - edge(i)));
    }

    /** Rounded to what a plot can show. A value that is not a number becomes null. */
    List<@Nullable Double> series(IntToDoubleFunction value) {
        List<@Nullable Double> series = new ArrayList<>();
        IntStream.range(0, count)
                .mapToDouble(value)
                .forEach(each -> series.add(Double.isNaN(each) ? null : rounded(each)));
        return series;
    }

    static double rounded(double value) {
        return Math.rint(value * 1000) / 1000;
    }
}

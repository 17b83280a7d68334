package dev.docket.replay.summary;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What each value of a sweep gains and costs. */
public final class TradeOff {
    /** The figures that are better one way whatever a site wants, each under its name in a run's JSON. */
    public enum Goal {
        AT_WORK(Figure.AT_WORK, "devicesAtWork", -1),
        MEAN_WAIT(Figure.MEAN_WAIT, "waitSeconds.mean", 1),
        P99_WAIT(Figure.P99_WAIT, "waitSeconds.p99", 1),
        MEAN_COMPLETION(Figure.MEAN_COMPLETION, "completionSeconds.mean", 1),
        PREEMPTIONS(Figure.PREEMPTIONS, "preemptions", 1),
        LOST(Figure.LOST, "deviceHoursLost", 1),
        STOPPED(Figure.STOPPED, "stopped", 1),
        NEVER_STARTED(Figure.NEVER_STARTED, "neverStarted", 1);

        public final Figure figure;
        public final String field;
        private final int sign;

        Goal(Figure figure, String field, int sign) {
            this.figure = figure;
            this.field = field;
            this.sign = sign;
        }

        /** Less is better. A figure that has no value, as when no job starts, is the worst. */
        double cost(Summary run) {
            double value = figure.in(run);
            return Double.isNaN(value) ? Double.POSITIVE_INFINITY : sign * value;
        }
    }

    public record Point(String value, Summary run) {}

    public static final String LEGEND =
            "* is the best of a column. A value is beaten by one that is better in some column and worse in none.";

    public final String key;
    public final List<Point> points;

    /** Those in which the values differ by enough to show. */
    public final List<Goal> goals;

    TradeOff(Sweep sweep, List<Summary> runs) {
        key = sweep.key();
        int first = runs.size() - sweep.values().size();
        points = IntStream.range(0, sweep.values().size())
                .mapToObj(i -> new Point(sweep.values().get(i), runs.get(first + i)))
                .toList();
        goals = Stream.of(Goal.values())
                .filter(goal -> points.stream()
                                .map(point -> goal.figure.text(point.run()))
                                .distinct()
                                .count()
                        > 1)
                .toList();
    }

    public boolean isBest(Point point, Goal goal) {
        return points.stream().noneMatch(other -> goal.cost(other.run()) < goal.cost(point.run()));
    }

    /** The values that are better in some figure and worse in none. */
    public List<String> beatenBy(Point point) {
        return points.stream()
                .filter(other -> isBetterSomewhere(other, point) && !isBetterSomewhere(point, other))
                .map(Point::value)
                .toList();
    }

    private boolean isBetterSomewhere(Point one, Point other) {
        return goals.stream().anyMatch(goal -> goal.cost(one.run()) < goal.cost(other.run()));
    }

    /** A misspelt parameter is no error, since rules may read any name. */
    Optional<String> warning() {
        return goals.isEmpty()
                ? Optional.of("every value of " + key
                        + " gives the same figures: either no rule reads it, or it makes no difference to these jobs")
                : Optional.empty();
    }

    /** A heading and a row for each value, in which a star marks the best of a column. */
    public List<List<String>> rows() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row(key, goal -> goal.figure.label, "beaten by"));
        for (Point point : points) {
            List<String> better = beatenBy(point);
            rows.add(row(
                    point.value(),
                    goal -> goal.figure.text(point.run()) + (isBest(point, goal) ? " *" : ""),
                    better.isEmpty() ? "-" : String.join(", ", better)));
        }
        return rows;
    }

    private List<String> row(String first, Function<Goal, String> cell, String last) {
        List<String> cells = new ArrayList<>(List.of(first));
        goals.forEach(goal -> cells.add(cell.apply(goal)));
        cells.add(last);
        return cells;
    }
}

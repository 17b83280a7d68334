package dev.docket.history.trends;

import dev.docket.api.console.TrendsBody;
import dev.docket.history.trends.Activity.Measure;
import dev.docket.history.trends.Activity.Stretch;
import dev.docket.model.Dimension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sums a group's activity into the series of the console's plots. */
public final class Trends {
    private static final double MILLIS_A_SECOND = 1000;

    private final List<Stretch> stretches;
    private final @Nullable String tenant;
    private final Intervals intervals;

    /** Each stretch begins where the one before it ends. {@code tenant} is null for the whole group. */
    public Trends(List<Stretch> stretches, @Nullable String tenant) {
        this.stretches = stretches;
        this.tenant = tenant;
        this.intervals = new Intervals(
                stretches.get(0).from(), stretches.get(stretches.size() - 1).to());
    }

    /** Without a resource it takes devices, or CPU if the group has had none. */
    public TrendsBody of(@Nullable Dimension asked, TrendsBody.Coverage coverage) {
        List<Dimension> resources = resources();
        Dimension resource = asked == null
                ? resources.get(0)
                : resources.stream().filter(asked::equals).findFirst().orElse(asked);
        double[] usable = capacity(Measure.USABLE, resource);
        var teams = new TeamTrends(stretches, intervals, resource, usable);
        List<String> names = tenant == null ? teams.byUse() : List.of(tenant);
        List<TrendsBody.Team> shown = tenant == null ? teams.withTheirChildren(names) : List.of(teams.alone(tenant));
        return new TrendsBody(
                coverage,
                IntStream.rangeClosed(0, intervals.count)
                        .mapToObj(intervals::edge)
                        .toList(),
                Duration.ofMillis(intervals.step).toSeconds(),
                tenant,
                resource.word(),
                resources.stream().map(Dimension::word).toList(),
                new TrendsBody.Allocation(
                        amounts(capacity(Measure.TOTAL, resource), resource),
                        amounts(usable, resource),
                        amounts(mean(new Activity.Key(Measure.HELD, resource, tenant)), resource)),
                waits(),
                shown,
                names.size() - shown.size());
    }

    private List<Dimension> resources() {
        List<Dimension> types = stretches.stream()
                .flatMap(stretch -> stretch.activity().steps.keySet().stream())
                .filter(key -> key.measure() == Measure.TOTAL)
                .map(key -> Objects.requireNonNull(key.dimension()))
                .filter(dimension -> dimension.type() != null)
                .distinct()
                .sorted(Comparator.comparing(Dimension::word))
                .toList();
        List<Dimension> all = new ArrayList<>(types.isEmpty() ? List.of() : List.of(Dimension.DEVICES));
        all.addAll(types);
        all.addAll(List.of(Dimension.CPU, Dimension.MEMORY));
        return all;
    }

    /** Not a number while some node states no limit. */
    private double[] capacity(Measure measure, Dimension resource) {
        double[] stated = mean(new Activity.Key(measure, resource, null));
        double[] unlimited = mean(new Activity.Key(Measure.UNLIMITED, resource, null));
        Arrays.setAll(stated, i -> unlimited[i] > 0 ? Double.NaN : stated[i]);
        return stated;
    }

    private TrendsBody.Waits waits() {
        var waiting = new Activity.Key(Measure.WAITING, null, tenant);
        double[] mean = mean(waiting);
        double[] most = new double[intervals.count];
        each(waiting, intervals.splitting((i, from, to, jobs) -> most[i] = Math.max(most[i], jobs)));
        double[] longest = new double[intervals.count];
        each(
                new Activity.Key(Measure.QUEUED_SINCE, null, tenant),
                intervals.splitting((i, from, to, since) -> longest[i] = Math.max(longest[i], (double) to - since)));
        List<Activity.Start> starts = stretches.stream()
                .flatMap(stretch -> stretch.activity().starts.stream()
                        .filter(start -> start.at() >= stretch.from() && start.at() <= stretch.to()))
                .filter(start -> tenant == null || tenant.equals(start.tenant()))
                .toList();
        Map<Integer, List<Activity.Start>> byInterval =
                starts.stream().collect(Collectors.groupingBy(start -> intervals.indexOf(start.at())));
        return new TrendsBody.Waits(
                intervals.series(i -> mean[i]),
                intervals.series(i -> most[i]),
                intervals.series(i -> longest[i] / MILLIS_A_SECOND),
                IntStream.range(0, intervals.count)
                        .mapToObj(i -> summed(byInterval.getOrDefault(i, List.of())))
                        .toList(),
                summed(starts));
    }

    private static TrendsBody.Starts summed(List<Activity.Start> starts) {
        double[] waits = starts.stream()
                .mapToDouble(start -> (double) start.waited() / MILLIS_A_SECOND)
                .sorted()
                .toArray();
        return new TrendsBody.Starts(
                waits.length, percentile(waits, 50), percentile(waits, 95), percentile(waits, 100));
    }

    /** By the nearest rank, so that it is a wait that some job has had. */
    private static @Nullable Double percentile(double[] sorted, long percent) {
        return sorted.length == 0 ? null : sorted[(int) ((percent * sorted.length + 99) / 100) - 1];
    }

    private List<@Nullable Double> amounts(double[] values, Dimension resource) {
        return intervals.series(i -> resource.inWholeUnits(values[i]));
    }

    private double[] mean(Activity.Key key) {
        double[] means = new double[intervals.count];
        each(key, intervals.averagingInto(means));
        return means;
    }

    private void each(Activity.Key key, Steps.Piece piece) {
        stretches.forEach(stretch -> stretch.each(key, piece));
    }
}

package dev.docket.replay.report;

import static dev.docket.replay.Figures.DAY;
import static dev.docket.replay.Figures.HOUR;
import static dev.docket.replay.Figures.MINUTE;
import static dev.docket.replay.Figures.SECOND;

import dev.docket.replay.Figures;
import dev.docket.replay.Occupancy;
import dev.docket.replay.Occupancy.Level;
import dev.docket.replay.report.Chart.Tick;
import dev.docket.replay.summary.Comparison;
import dev.docket.replay.summary.Summary;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The report's charts. They have a fixed number of points, so a long trace makes no larger page than a short one. */
record ReportCharts(Comparison comparison, Html html) {
    private static final int SLICES = 240;
    private static final int WAIT_POINTS = 100;
    private static final int MOST_TICKS = 7;
    private static final int WIDE = 520;
    private static final int NARROW = 340;

    void overTime() {
        Summary baseline = comparison.baseline();
        long span = Math.max(
                1, comparison.runs().stream().mapToLong(run -> run.span).max().orElseThrow());
        List<double[]> allocated = each(run -> series(run, span, Level::allocated));
        List<double[]> waiting = each(run -> series(run, span, Level::waiting));
        Chart allocation = new Chart(WIDE, timeTicks(span), percentTop(allocated), ReportCharts::wholePercent);
        Chart queue = new Chart(
                WIDE, timeTicks(span), Chart.roundUp(highest(waiting)), jobs -> Figures.count(Math.round(jobs)));
        Tick mark = new Tick((double) baseline.arrivalSpan / (double) span, "last arrival");

        html.add("<h2>Allocation and queue length over time</h2>");
        legend(" Time counts from the first arrival, the dotted line is the last, and a point is the mean over "
                + Figures.span((double) span / SLICES) + ".");
        html.add("<div class=\"charts wide\">");
        for (int i = 0; i < allocated.size(); i++) {
            String name = comparison.runs().get(i).name();
            html.add("<figure><figcaption><b>%s</b> devices allocated</figcaption>", name);
            allocation.draw(html, "Devices allocated under " + name, allocated.get(0), allocated.get(i), mark);
            html.add("</figure><figure><figcaption><b>%s</b> jobs waiting</figcaption>", name);
            queue.draw(html, "Jobs waiting under " + name, waiting.get(0), waiting.get(i), mark);
            html.add("</figure>");
        }
        html.add("</div>");
    }

    void waitDistributions() {
        double longest = comparison.runs().stream()
                .filter(run -> run.waits.count() > 0)
                .mapToDouble(run -> run.waits.max())
                .reduce(MINUTE, Math::max);
        double range = Math.log(1.2 * longest / SECOND);
        List<double[]> shares = each(run -> IntStream.rangeClosed(0, WAIT_POINTS)
                .mapToDouble(point -> run.waits.shareOver(SECOND * Math.exp(range * point / WAIT_POINTS)))
                .toArray());
        List<Tick> ticks = LongStream.of(
                        SECOND, 10 * SECOND, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 10 * DAY, 100 * DAY)
                .mapToObj(wait -> new Tick(Math.log((double) wait / SECOND) / range, Figures.span(wait)))
                .filter(tick -> tick.at() <= 1)
                .toList();
        Chart chart = new Chart(NARROW, ticks, percentTop(shares), ReportCharts::wholePercent);

        html.add("<h2>How long jobs wait</h2>");
        legend(" Each chart shows the share of jobs that wait longer than a given time, so lower is better.");
        html.add("<div class=\"charts\">");
        for (int i = 0; i < shares.size(); i++) {
            Summary run = comparison.runs().get(i);
            html.add(
                    "<figure><figcaption><b>%s</b> %s wait, %s over an hour</figcaption>",
                    run.name(), Figures.percent(run.waits.shareOver(0)), Figures.percent(run.waits.shareOver(HOUR)));
            chart.draw(html, "Waits under " + run.name(), shares.get(0), shares.get(i), null);
            html.add("</figure>");
        }
        html.add("</div>");
    }

    private void legend(String more) {
        html.add(
                "<p class=\"note\">The line is the named run, and the grey area is <b>%s</b>.%s</p>",
                comparison.baseline().name(), more);
    }

    private List<double[]> each(Function<Summary, double[]> values) {
        return comparison.runs().stream().map(values).toList();
    }

    private static double[] series(Summary run, long span, ToDoubleFunction<Level> measure) {
        Occupancy occupancy = run.replay.occupancy();
        return occupancy.means(occupancy.start() + span, SLICES, measure);
    }

    private static List<Tick> timeTicks(long span) {
        long step = LongStream.concat(
                        LongStream.of(SECOND, MINUTE, HOUR)
                                .flatMap(unit -> LongStream.of(1, 2, 5, 10).map(count -> count * unit)),
                        LongStream.iterate(DAY, unit -> 10 * unit)
                                .limit(9)
                                .flatMap(unit -> LongStream.of(unit, 2 * unit, 5 * unit)))
                .map(round -> round == 5 * HOUR || round == 10 * HOUR ? round / 5 * 6 : round)
                .filter(round -> span / round < MOST_TICKS)
                .findFirst()
                .orElse(span);
        return LongStream.rangeClosed(0, span / step)
                .mapToObj(i -> new Tick((double) (i * step) / (double) span, i == 0 ? "0" : Figures.span(i * step)))
                .toList();
    }

    private static double highest(List<double[]> series) {
        return series.stream().flatMapToDouble(Arrays::stream).max().orElse(0);
    }

    private static double percentTop(List<double[]> shares) {
        return Math.min(100, Chart.roundUp(100 * highest(shares))) / 100;
    }

    private static String wholePercent(double share) {
        return Math.round(100 * share) + "%";
    }
}

package dev.docket.replay.report;

import dev.docket.replay.Figures;
import dev.docket.replay.summary.Figure;
import dev.docket.replay.summary.Summary;
import dev.docket.replay.summary.TradeOff;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;

/** The part of the report that shows each figure against the values of a sweep. */
record ReportTradeOff(TradeOff tradeOff, Summary baseline, Html html) {
    private static final int WIDTH = 340;
    private static final int MOST_TICKS = 5;
    private static final int LONGEST_LABEL = 10;

    void write() {
        if (tradeOff.goals.isEmpty()) {
            return;
        }
        html.add("<h2>The trade-off of %s</h2><div class=\"scroll\"><table>", tradeOff.key);
        List<List<String>> rows = tradeOff.rows();
        for (int i = 0; i < rows.size(); i++) {
            html.add("<tr>");
            for (int column = 0; column < rows.get(i).size(); column++) {
                html.add(
                        i == 0 || column == 0 ? "<th>%s</th>" : "<td>%s</td>",
                        rows.get(i).get(column));
            }
            html.add("</tr>");
        }
        html.add(
                "</table></div><p class=\"note\">%s In the charts, the grey area is <b>%s</b>.</p>",
                TradeOff.LEGEND, baseline.name());
        html.add("<div class=\"charts\">");
        tradeOff.goals.forEach(goal -> chart(goal.figure));
        html.add("</div>");
    }

    private void chart(Figure figure) {
        double[] values = tradeOff.points.stream()
                .mapToDouble(point -> drawn(figure, point.run()))
                .toArray();
        double[] level = new double[values.length];
        Arrays.fill(level, drawn(figure, baseline));
        double highest = Arrays.stream(values).reduce(level[0], Math::max);
        double unit = figure.isSpan() ? unitOf(highest) : 1;
        var chart = new Chart(
                WIDTH,
                ticks(),
                unit * Chart.roundUp(highest / unit),
                value -> figure.isSpan() ? Figures.span(value) : Figures.count(Math.round(value)));
        html.add("<figure><figcaption><b>%s</b> by %s</figcaption>", figure.label, tradeOff.key);
        chart.draw(html, figure.label + " by " + tradeOff.key, level, values, null);
        html.add("</figure>");
    }

    private static double drawn(Figure figure, Summary run) {
        return Double.isNaN(figure.in(run)) ? 0 : figure.in(run);
    }

    private static long unitOf(double millis) {
        return LongStream.of(Figures.DAY, Figures.HOUR, Figures.MINUTE)
                .filter(unit -> millis >= (double) unit)
                .findFirst()
                .orElse(Figures.SECOND);
    }

    private List<Chart.Tick> ticks() {
        int last = tradeOff.points.size() - 1;
        return IntStream.iterate(0, i -> i <= last, i -> i + 1 + last / MOST_TICKS)
                .mapToObj(i -> new Chart.Tick(
                        (double) i / last,
                        StringUtils.abbreviate(tradeOff.points.get(i).value(), "…", LONGEST_LABEL)))
                .toList();
    }
}

package dev.docket.replay.report;

import dev.docket.document.Input;
import dev.docket.replay.Figures;
import dev.docket.replay.summary.Comparison;
import dev.docket.replay.summary.Figure;
import dev.docket.replay.summary.Grouping;
import dev.docket.replay.summary.Grouping.Group;
import dev.docket.replay.summary.Setting;
import dev.docket.replay.summary.Shift;
import dev.docket.replay.summary.Summary;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A comparison as one HTML page, with no script and nothing to fetch. */
public final class Report {
    private static final int MOST_NOTES = 30;

    /** What a gate says of one variant. The lines are those of a terminal, and their indentation counts. */
    public record Verdict(String variant, boolean passed, List<String> lines) {}

    private final Comparison comparison;
    private final Summary baseline;
    private final Html html = new Html();

    private Report(Comparison comparison) {
        this.comparison = comparison;
        baseline = comparison.baseline();
    }

    public static void write(
            Comparison comparison, String traceName, Duration checkpointInterval, List<Verdict> verdicts, Writer out)
            throws IOException {
        out.write(new Report(comparison).page(traceName, checkpointInterval, verdicts));
    }

    private String page(String traceName, Duration checkpointInterval, List<Verdict> verdicts) throws IOException {
        html.add("<!doctype html><html lang=\"en\"><head><meta charset=\"utf-8\">");
        html.add("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">");
        html.add(
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">");
        html.add("<title>Docket: %s</title><style>", traceName);
        html.add(Input.packed(Report.class, "report.css").text());
        html.add("</style></head><body><h1>Scheduling policies compared on %s</h1>", traceName);
        html.add(
                "<p class=\"note\">%s, arriving over %s. The baseline is <b>%s</b>. A preempted job %s%s.</p>",
                baseline.subject(),
                Figures.span(baseline.arrivalSpan),
                baseline.name(),
                checkpointInterval.isZero()
                        ? "starts from the beginning"
                        : "goes on from a checkpoint, taken every " + Figures.span(checkpointInterval.toMillis()),
                anyOwnCheckpoints(checkpointInterval) ? ", unless it has checkpoints of its own" : "");
        verdicts.forEach(this::verdict);
        html.add("<div class=\"cards\">");
        comparison.others().forEach(this::card);
        html.add("</div>");
        notes("Warnings", comparison.warnings());
        comparison.tradeOff().ifPresent(tradeOff -> new ReportTradeOff(tradeOff, baseline, html).write());
        figures();
        notes("Jobs that did not finish", comparison.leftOver());
        var shifts = new ReportShifts(comparison, html);
        var charts = new ReportCharts(comparison, html);
        charts.overTime();
        charts.waitDistributions();
        shifts.byGroup();
        shifts.mostAffected();
        html.add(Input.packed(Report.class, "definitions.html").text());
        html.add("</body></html>");
        return html.toString();
    }

    private boolean anyOwnCheckpoints(Duration forAll) {
        return comparison.runs().stream()
                .flatMap(run -> run.replay.jobs().stream())
                .map(job -> job.spec().checkpointEvery())
                .anyMatch(own -> own != null && !own.equals(forAll));
    }

    private void verdict(Verdict verdict) {
        html.add(
                "<section class=\"verdict %s\"><h2>The gate %s %s</h2>",
                verdict.passed() ? "passed" : "refused", verdict.passed() ? "passes" : "refuses", verdict.variant());
        verdict.lines().forEach(line -> html.add("<p>%s</p>", line));
        html.add("</section>");
    }

    private void card(Summary run) {
        Shift shift = comparison.shift(run);
        html.add("<section><h2>%s</h2>", run.name());
        // The means leave out the jobs that do not finish, so they would flatter a policy that starves some.
        if (shift.finishOnlyInBaseline() > 0) {
            html.add("<p><strong>%s</strong> no longer done</p>", Figures.count(shift.finishOnlyInBaseline(), "job"));
            fact("mean delay of the others", Figures.signedSpan(shift.meanChange()));
        } else {
            html.add("<p><strong>%s</strong> mean delay</p>", Figures.signedSpan(shift.meanChange()));
        }
        html.add(
                "<p class=\"note\">The mean wait goes from %s to %s.</p>",
                Figure.MEAN_WAIT.text(baseline), Figure.MEAN_WAIT.text(run));
        if (!Double.isNaN(run.devicesAtWork)) {
            fact("devices at work", signed(run.devicesAtWork - baseline.devicesAtWork));
        }
        fact("jobs done sooner", Figures.count(shift.sooner()));
        fact("jobs done later", Figures.count(shift.later()));
        if (run.preemptions > 0 || run.deviceHoursLost > 0) {
            fact(Figure.LOST.label, Figure.LOST.text(run));
        }
        hardestHit(run, Grouping.TENANT, tenant -> tenant);
        hardestHit(run, Grouping.SIZE, size -> size + (size.equals("1") ? " device" : " devices"));
        html.add("</section>");
    }

    private void hardestHit(Summary run, Grouping grouping, UnaryOperator<String> name) {
        List<Group> groups = grouping.split(baseline.replay);
        groups.stream()
                .map(group -> Map.entry(group.title(), new Shift(group.jobs(), run).meanChange()))
                .filter(change -> groups.size() > 1 && change.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .ifPresent(worst -> html.add(
                        "<p class=\"note\">Jobs of <b>%s</b> lose most, <span>%s</span> on average.</p>",
                        name.apply(worst.getKey()), Figures.span(worst.getValue())));
    }

    private void fact(String label, String value) {
        html.add("<p class=\"fact\">%s <b>%s</b></p>", label, value);
    }

    private void figures() {
        html.add("<h2>Side by side</h2><div class=\"scroll\"><table><tr><td></td>");
        comparison.runs().forEach(run -> html.add("<th>%s</th>", run.name()));
        html.add("</tr>");
        for (Setting setting : Setting.values()) {
            html.add("<tr class=\"note\"><th>%s</th>", setting.label());
            comparison.runs().forEach(run -> html.add("<td>%s</td>", setting.in(run.replay.variant())));
            html.add("</tr>");
        }
        for (Figure figure : Figure.values()) {
            html.add("<tr><th>%s</th><td>%s</td>", figure.label, figure.text(baseline));
            for (Summary run : comparison.others()) {
                html.add("<td><small>%s</small> %s</td>", change(figure, run, ""), figure.text(run));
            }
            html.add("</tr>");
        }
        html.add("</table></div>");
    }

    /** Against the baseline: in points for a share, and otherwise in proportion. */
    private String change(Figure figure, Summary run, String ifSame) {
        if (figure.text(run).equals(figure.text(baseline))) {
            return ifSame;
        }
        if (figure.isShare()) {
            return signed(100 * (figure.in(run) - figure.in(baseline))) + " pt";
        }
        double ratio = figure.in(run) / figure.in(baseline);
        if (!Double.isFinite(ratio)) {
            return "";
        }
        return ratio >= 3 ? "×" + Figures.tenths(ratio) : signed(100 * (ratio - 1)) + "%";
    }

    private static String signed(double amount) {
        String size = Figures.tenths(Math.abs(amount));
        return size.equals("0.0") ? size : (amount < 0 ? "−" : "+") + size;
    }

    private void notes(String heading, List<String> lines) {
        if (!lines.isEmpty()) {
            html.add("<h2>%s</h2><ul>", heading);
            lines.stream().limit(MOST_NOTES).forEach(line -> html.add("<li>%s</li>", line));
            html.add("</ul>");
        }
        if (lines.size() > MOST_NOTES) {
            html.add("<p>And %s more.</p>", Figures.count(lines.size() - MOST_NOTES));
        }
    }
}

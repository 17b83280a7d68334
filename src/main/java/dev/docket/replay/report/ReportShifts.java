package dev.docket.replay.report;

import dev.docket.model.Text;
import dev.docket.replay.Figures;
import dev.docket.replay.JobHistory;
import dev.docket.replay.summary.Comparison;
import dev.docket.replay.summary.Grouping;
import dev.docket.replay.summary.Grouping.Group;
import dev.docket.replay.summary.Shift;
import dev.docket.replay.summary.Spread;
import dev.docket.replay.summary.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The part of the report that shows who gains and who loses. */
record ReportShifts(Comparison comparison, Html html) {
    private static final int MOST_ROWS = 20;

    /** A group, with its shift in each run but the baseline. */
    private record Row(Group group, List<Shift> shifts) {
        double greatestChange() {
            return shifts.stream()
                    .mapToDouble(shift -> Math.abs(shift.meanChange()))
                    .filter(Double::isFinite)
                    .max()
                    .orElse(0);
        }
    }

    void byGroup() {
        html.add("<h2>Who gains and who loses</h2>");
        html.add(
                "<p class=\"note\">The change in mean delay against <b>%s</b>. Delay is the wait, plus any time that"
                        + " preemption costs. A bar to the left is a gain, and a striped bar to the right is a loss.</p>",
                comparison.baseline().name());
        for (Grouping grouping : List.of(Grouping.TENANT, Grouping.SIZE, Grouping.PRIORITY)) {
            List<Group> groups = grouping.split(comparison.baseline().replay);
            if (groups.size() > 1 || grouping == Grouping.SIZE) {
                table(grouping, fewEnough(groups.stream().map(this::row).toList()));
            } else {
                html.add("<p class=\"note\">The jobs do not differ in %s.</p>", grouping.word());
            }
        }
    }

    private Row row(Group group) {
        return new Row(
                group,
                comparison.others().stream()
                        .map(run -> new Shift(group.jobs(), run))
                        .toList());
    }

    /** Those whose jobs gain or lose the most time in all, and the rest as one. */
    private List<Row> fewEnough(List<Row> rows) {
        if (rows.size() <= MOST_ROWS) {
            return rows;
        }
        List<Row> ranked = new ArrayList<>(rows);
        ranked.sort(Comparator.comparingDouble(
                row -> -row.greatestChange() * row.group().jobs().size()));
        List<Row> rest = ranked.subList(MOST_ROWS - 1, ranked.size());
        Row merged = row(new Group(
                "(" + Figures.count(rest.size()) + " less affected)",
                rest.stream().flatMap(row -> row.group().jobs().stream()).toList()));
        rest.clear();
        ranked.add(merged);
        return ranked;
    }

    private void table(Grouping grouping, List<Row> rows) {
        double scale = rows.stream().mapToDouble(Row::greatestChange).reduce(1, Math::max);
        html.add("<h3>By %s</h3><div class=\"scroll\"><table class=\"shifts\">", grouping.word());
        html.add("<tr><th>%s</th><th>jobs</th><th>delay before</th>", grouping.heading());
        comparison.others().forEach(run -> html.add("<th class=\"run\">%s</th>", run.name()));
        html.add("</tr>");
        for (Row row : rows) {
            List<JobHistory> jobs = row.group().jobs();
            html.add(
                    "<tr><th>%s</th><td>%s</td><td>%s</td>",
                    row.group().title(),
                    Figures.count(jobs.size()),
                    Figures.span(Spread.ofDelays(jobs).mean()));
            row.shifts().forEach(shift -> cell(shift, scale));
            html.add("</tr>");
        }
        html.add("</table></div>");
    }

    private void cell(Shift shift, double scale) {
        double change = shift.meanChange();
        html.add(
                "<td title=\"%s sooner, %s later\"><div class=\"shift %s\"><span>%s</span><i style=\"width:%s%%\"></i></div>",
                Figures.count(shift.sooner()),
                Figures.count(shift.later()),
                change > 0 ? "loss" : "gain",
                Figures.signedSpan(change),
                Double.isNaN(change) ? 0 : Math.round(100 * Math.abs(change) / scale));
        if (shift.finishOnlyInBaseline() > 0) {
            html.add("<small>%s left unfinished</small>", Figures.count(shift.finishOnlyInBaseline(), "more job"));
        }
        html.add("</td>");
    }

    void mostAffected() {
        html.add("<h2>The jobs most affected</h2>");
        for (Summary run : comparison.others()) {
            Shift shift = comparison.shift(run);
            html.add("<h3>%s</h3><div class=\"pair\">", run.name());
            jobs("later", shift.greatestLosses());
            jobs("sooner", shift.greatestGains());
            html.add("</div>");
        }
    }

    private void jobs(String direction, List<Shift.Pair> pairs) {
        if (pairs.isEmpty()) {
            html.add("<p class=\"note\">No job finishes %s.</p>", direction);
            return;
        }
        html.add(
                "<div class=\"scroll\"><table class=\"jobs\"><tr><th>finishes %s</th><th>tenant</th><th>devices</th>"
                        + "<th>delay before</th><th>after</th></tr>",
                direction);
        for (Shift.Pair pair : pairs) {
            JobHistory job = pair.after();
            html.add(
                    "<tr><th>%s <small>%s</small></th><td>%s</td><td>%s</td><td>%s</td><td>%s</td></tr>",
                    job.spec().id(),
                    job.preemptions() == 0 ? "" : "evicted ×" + job.preemptions(),
                    Objects.requireNonNullElse(job.spec().tenant(), "-"),
                    Text.decimal(job.devices(), 3),
                    Figures.span(pair.before().delay()),
                    Figures.span(job.delay()));
        }
        html.add("</table></div>");
    }
}

package dev.docket.replay.report;

import dev.docket.output.Columns;
import dev.docket.replay.Figures;
import dev.docket.replay.JobHistory;
import dev.docket.replay.summary.Comparison;
import dev.docket.replay.summary.Figure;
import dev.docket.replay.summary.Grouping;
import dev.docket.replay.summary.Setting;
import dev.docket.replay.summary.Shift;
import dev.docket.replay.summary.Summary;
import dev.docket.replay.summary.TradeOff;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Replays side by side, for a person. */
public final class ComparisonTable {
    private static final int MOST_GROUPS = 20;

    private final Comparison comparison;
    private final Columns table = new Columns();

    private ComparisonTable(Comparison comparison) {
        this.comparison = comparison;
    }

    public static String render(Comparison comparison) {
        return new ComparisonTable(comparison).render();
    }

    private String render() {
        row("", Summary::name);
        for (Setting setting : Setting.values()) {
            row(setting.label(), run -> setting.in(run.replay.variant()));
        }
        for (Figure figure : Figure.values()) {
            row(figure.label, figure::text);
        }
        againstBaseline("jobs that finish sooner", shift -> Figures.count(shift.sooner()));
        againstBaseline("jobs that finish later", shift -> Figures.count(shift.later()));
        return comparison.baseline().subject() + "\n\n" + table.render() + whoGainsAndLoses()
                + comparison.tradeOff().map(ComparisonTable::tradeOff).orElse("")
                + SummaryTable.lines("", comparison.leftOver())
                + SummaryTable.lines("warning: ", comparison.warnings());
    }

    private String whoGainsAndLoses() {
        Columns changes = new Columns();
        changes.add(Stream.concat(
                        Stream.of("CHANGE IN COMPLETION TIME", "JOBS"),
                        comparison.others().stream().map(Summary::name))
                .toArray(String[]::new));
        addChanges(changes, "all", comparison.baseline().replay.jobs());
        for (Grouping grouping : Grouping.values()) {
            List<Grouping.Group> groups = grouping.split(comparison.baseline().replay);
            // With more than fit a screen, the report and the JSON have them.
            if (groups.size() > 1 && groups.size() <= MOST_GROUPS) {
                groups.forEach(group -> addChanges(changes, grouping.heading() + " " + group.title(), group.jobs()));
            }
        }
        return "\n" + changes.render();
    }

    private static String tradeOff(TradeOff tradeOff) {
        Columns values = new Columns();
        tradeOff.rows().forEach(row -> values.add(row.toArray(String[]::new)));
        return tradeOff.goals.isEmpty() ? "" : "\nTRADE-OFF\n" + values.render() + TradeOff.LEGEND + "\n";
    }

    private void addChanges(Columns changes, String title, List<JobHistory> jobs) {
        Stream<String> means =
                comparison.others().stream().map(run -> Figures.signedSpan(new Shift(jobs, run).meanChange()));
        changes.add(Stream.concat(Stream.of(title, Figures.count(jobs.size())), means)
                .toArray(String[]::new));
    }

    private void againstBaseline(String label, Function<Shift, String> cell) {
        row(label, run -> run == comparison.baseline() ? "-" : cell.apply(comparison.shift(run)));
    }

    private void row(String label, Function<Summary, String> cell) {
        table.add(Stream.concat(Stream.of(label), comparison.runs().stream().map(cell))
                .toArray(String[]::new));
    }
}

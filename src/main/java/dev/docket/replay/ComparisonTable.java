package dev.docket.replay;

import dev.docket.format.Columns;
import java.util.function.Function;
import java.util.stream.Stream;

/** Replays side by side, for a person. */
public final class ComparisonTable {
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
        againstBaseline("jobs that finish sooner", shift -> Amounts.count(shift.sooner()));
        againstBaseline("jobs that finish later", shift -> Amounts.count(shift.later()));
        return comparison.baseline().subject() + "\n\n" + table.render()
                + SummaryTable.lines("", comparison.leftOver())
                + SummaryTable.lines("warning: ", comparison.warnings());
    }

    private void againstBaseline(String label, Function<Shift, String> cell) {
        row(label, run -> run == comparison.baseline() ? "-" : cell.apply(comparison.shift(run)));
    }

    private void row(String label, Function<Summary, String> cell) {
        table.add(Stream.concat(Stream.of(label), comparison.runs().stream().map(cell))
                .toArray(String[]::new));
    }
}

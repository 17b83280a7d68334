package dev.docket.replay.report;

import dev.docket.model.Printable;
import dev.docket.output.Columns;
import dev.docket.replay.Figures;
import dev.docket.replay.Variant;
import dev.docket.replay.summary.Figure;
import dev.docket.replay.summary.Grouping;
import dev.docket.replay.summary.Grouping.Group;
import dev.docket.replay.summary.Setting;
import dev.docket.replay.summary.Spread;
import dev.docket.replay.summary.Summary;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A replay's summary for a person. */
public final class SummaryTable {
    private static final int MOST_GROUPS = 20;

    private SummaryTable() {}

    public static String render(Summary summary) {
        Variant variant = summary.replay.variant();
        Columns figures = new Columns();
        for (Figure figure : Figure.values()) {
            figures.add(figure.label, figure.text(summary));
        }
        String settings = Stream.of(Setting.values())
                .map(setting -> setting.label() + " " + setting.in(variant))
                .collect(Collectors.joining(", "));
        var out = new StringBuilder(summary.subject() + "\n" + Printable.of(settings));
        out.append("\n\n").append(figures.render());
        for (Grouping grouping : Grouping.values()) {
            out.append('\n').append(waits(grouping, grouping.split(summary.replay)));
        }
        return out + lines("", summary.leftOver()) + lines("warning: ", summary.replay.warnings());
    }

    private static String waits(Grouping grouping, List<Group> groups) {
        List<Group> shown = groups.size() <= MOST_GROUPS
                ? groups
                : groups.stream()
                        .sorted(Comparator.comparingInt(group -> -group.jobs().size()))
                        .limit(MOST_GROUPS)
                        .toList();
        Columns table = new Columns();
        table.add(grouping.heading().toUpperCase(Locale.ROOT), "JOBS", "STARTED", "MEAN WAIT", "P50", "P99");
        for (Group group : shown) {
            Spread waits = Spread.ofWaits(group.jobs());
            table.add(
                    group.title(),
                    Figures.count(group.jobs().size()),
                    Figures.count(waits.count()),
                    Figures.span(waits.mean()),
                    Figures.span(waits.percentile(50)),
                    Figures.span(waits.percentile(99)));
        }
        int more = groups.size() - shown.size();
        return table.render() + (more == 0 ? "" : "and " + Figures.count(more) + " with fewer jobs; -o json has all\n");
    }

    /** A paragraph, or nothing. */
    static String lines(String prefix, List<String> lines) {
        return lines.isEmpty()
                ? ""
                : lines.stream()
                        .map(line -> prefix + Printable.of(line) + "\n")
                        .collect(Collectors.joining("", "\n", ""));
    }
}

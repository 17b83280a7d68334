package dev.docket.replay.gate;

import dev.docket.model.Printable;
import dev.docket.model.Reason;
import dev.docket.replay.Figures;
import dev.docket.replay.gate.GateReport.Check;
import dev.docket.replay.gate.GateReport.Loss;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A gate's report for a person. */
public final class GateText {
    private GateText() {}

    /** The verdict, then each limit that is exceeded or else how near each came, and then what is not covered. */
    public static String render(GateReport report) {
        List<String> lines = new ArrayList<>();
        lines.add("%s %s %s against %s, on %s%s"
                .formatted(
                        report.gate(),
                        report.passed() ? "passes" : "refuses",
                        report.candidate(),
                        report.baseline(),
                        report.jobs() == null ? "" : Figures.count(report.jobs(), "job") + " of ",
                        report.history()));
        Set<GateFigure> illustrated = EnumSet.noneOf(GateFigure.class);
        for (Check check : report.checks()) {
            if (check.exceeded() || report.passed()) {
                lines.add("  " + sentence(check));
            }
            // The jobs of every part would bury the verdict, so only the worst part of each figure shows them.
            if (illustrated.add(check.figure())) {
                check.greatestLosses().forEach(loss -> lines.add("    " + sentence(check.figure().measure, loss)));
            }
        }
        if (report.unlisted() > 0) {
            lines.add("  and " + Figures.count(report.unlisted()) + " more over a limit");
        }
        report.notCovered().forEach(note -> lines.add("  not covered: " + note));
        return lines.stream().map(line -> Printable.of(line) + "\n").collect(Collectors.joining());
    }

    /** Such as "tenant speech: meanWait goes from 5m to 2h, and +20% allows 6m". */
    public static String sentence(Check check) {
        Unit unit = check.figure().unit;
        String before = unit.format(check.before().doubleValue());
        String after = unit.format(check.after().doubleValue());
        String allowed = unit.format(check.allowed().doubleValue());
        String text = "%s: %s %s, and %s allows %s"
                .formatted(
                        check.per().describe(check.part()),
                        check.figure().key(),
                        check.before().compareTo(check.after()) == 0
                                ? "stays at " + before
                                : "goes from " + before + " to " + after,
                        check.limit(),
                        allowed);
        // Rounding may show the two alike.
        return check.exceeded() && after.equals(allowed)
                ? text + ", which is "
                        + unit.format(check.after().subtract(check.allowed()).doubleValue()) + " less"
                : text;
    }

    private static String sentence(Measure measure, Loss loss) {
        String before = measure.unit.format(loss.before().doubleValue());
        String after =
                loss.after() == null ? null : measure.unit.format(loss.after().doubleValue());
        String fate =
                switch (measure) {
                    case WAIT ->
                        after == null
                                ? "started after " + before + ", and now never does"
                                : "waits " + after + " in place of " + before;
                    case COMPLETION ->
                        after == null
                                ? "finished after " + before + ", and now never does"
                                : "finishes after " + after + " in place of " + before;
                    case PREEMPTIONS ->
                        "is evicted " + ("1".equals(after) ? "once" : after + " times") + " in place of " + before;
                    case WORK_LOST -> "loses " + after + " device-hours in place of " + before;
                    case SOUNDNESS -> "is set aside";
                };
        Reason why = after == null ? loss.reason() : null;
        return "job " + loss.job() + " " + fate + (why == null ? "" : " (" + why.code() + ": " + why.message() + ")");
    }
}

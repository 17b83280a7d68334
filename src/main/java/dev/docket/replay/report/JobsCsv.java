package dev.docket.replay.report;

import dev.docket.model.Placement;
import dev.docket.model.Printable;
import dev.docket.model.Reason;
import dev.docket.model.Text;
import dev.docket.replay.Figures;
import dev.docket.replay.JobHistory;
import dev.docket.replay.Replay;
import java.io.IOException;
import java.io.Writer;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A row for each job of a replay, in the order of the trace. */
public final class JobsCsv {
    private static final String HEADER = "id,submittedAt,startedAt,finishedAt,lastStartedAt,duration,waitSeconds,"
            + "queuedAgainSeconds,preemptions,shrinks,deviceHoursLost,priority,tenant,devices,nodes,reason,message,moves\n";

    /** Also after a semicolon, where a spreadsheet in many locales starts a new cell whatever the quotes say. */
    private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\s\"]*+[=+@-])");

    private JobsCsv() {}

    public static void write(Replay replay, Writer out) throws IOException {
        out.write(HEADER);
        for (JobHistory job : replay.jobs()) {
            Reason reason = job.reason();
            out.write(String.join(
                    ",",
                    text(job.spec().id()),
                    replay.time(job.submittedAt),
                    job.started() ? replay.time(job.firstStartedAt()) : "",
                    job.finished() ? replay.time(job.finishedAt()) : "",
                    job.started() ? replay.time(job.lastStartedAt()) : "",
                    Figures.seconds(job.duration),
                    job.started() ? Figures.seconds(job.waited()) : "",
                    Figures.seconds(job.queuedAgainFor()),
                    Integer.toString(job.preemptions()),
                    Integer.toString(job.shrinks()),
                    Text.decimal(job.deviceHoursLost(), 6),
                    String.valueOf(job.priority()),
                    text(Objects.requireNonNullElse(job.spec().tenant(), "")),
                    Text.decimal(job.devices(), 3),
                    text(job.lastPlacements().stream()
                            .map(Placement::node)
                            .distinct()
                            .collect(Collectors.joining("|"))),
                    reason == null ? "" : text(reason.code()),
                    reason == null ? "" : text(reason.message()),
                    Integer.toString(job.moves())));
            out.write('\n');
        }
    }

    /** An apostrophe keeps a spreadsheet from running the text as a formula. */
    private static String text(String written) {
        String text = FORMULA.matcher(Printable.of(written)).replaceAll("$1'");
        return text.contains(",") || text.contains(";") || text.contains("\"")
                ? '"' + text.replace("\"", "\"\"") + '"'
                : text;
    }
}

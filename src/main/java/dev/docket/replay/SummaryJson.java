package dev.docket.replay;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.model.Text;
import dev.docket.output.AnswerJson;
import dev.docket.output.Json;
import dev.docket.replay.Grouping.Group;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/** A replay's summary for a program. */
public final class SummaryJson {
    private SummaryJson() {}

    public static void write(Summary summary, OutputStream out) {
        Json.write(out, /* pretty= */ true, summary, SummaryJson::fields);
    }

    static void fields(Summary summary, JsonGenerator json) throws IOException {
        Replay replay = summary.replay;
        json.writeStringField("revision", replay.variant().revision());
        json.writeStringField("queue", replay.variant().policy().queue());
        json.writeStringField("placement", replay.variant().policy().placement());
        json.writeBooleanField("preempt", replay.variant().preempts());
        json.writeNumberField("nodes", replay.trace().nodes().size());
        json.writeNumberField("devices", replay.occupancy().devices());
        json.writeNumberField("jobs", replay.jobs().size());
        json.writeNumberField("started", summary.waits.count());
        json.writeNumberField("finished", summary.completions.count());
        seconds("spanSeconds", (double) summary.span, json);
        number("allocation", summary.allocation, json);
        number("allocationDuringArrivals", summary.allocationDuringArrivals, json);
        number("devicesAtWork", summary.devicesAtWork, json);
        number("peakAllocation", summary.peakAllocation, json);
        number("fragmentation", summary.fragmentation, json);
        Json.object("waitSeconds", summary.waits, SummaryJson::spread, json);
        Json.object("completionSeconds", summary.completions, SummaryJson::spread, json);
        json.writeNumberField("preemptions", summary.preemptions);
        json.writeNumberField("shrinks", summary.shrinks);
        number("deviceHoursLost", summary.deviceHoursLost, json);
        seconds("queuedAgainSeconds", (double) summary.queuedAgainFor, json);
        for (Grouping grouping : Grouping.values()) {
            Json.objects(grouping.field, grouping.split(replay), (group, out) -> group(grouping, group, out), json);
        }
        Json.objects("neverStarted", summary.neverStarted, SummaryJson::leftOver, json);
        Json.objects("unfinished", summary.unfinished, SummaryJson::leftOver, json);
        Json.texts("warnings", replay.warnings(), json);
    }

    private static void group(Grouping grouping, Group group, JsonGenerator json) throws IOException {
        Spread waits = Spread.ofWaits(group.jobs());
        label(grouping, group, json);
        json.writeNumberField("jobs", group.jobs().size());
        json.writeNumberField("started", waits.count());
        Json.object("waitSeconds", waits, SummaryJson::spread, json);
        Json.object("completionSeconds", Spread.ofCompletions(group.jobs()), SummaryJson::spread, json);
        json.writeNumberField(
                "preemptions",
                group.jobs().stream().mapToLong(job -> job.preemptions).sum());
        number(
                "deviceHoursLost",
                group.jobs().stream().mapToDouble(JobHistory::deviceHoursLost).sum(),
                json);
    }

    static void label(Grouping grouping, Group group, JsonGenerator json) throws IOException {
        if (grouping == Grouping.PRIORITY) {
            json.writeNumberField(
                    grouping.word(), Objects.requireNonNull(group.jobs().get(0).priority));
        } else {
            json.writeStringField(grouping.word(), group.label().isEmpty() ? null : group.label());
        }
    }

    private static void spread(Spread spread, JsonGenerator json) throws IOException {
        seconds("mean", spread.mean(), json);
        seconds("p50", spread.percentile(50), json);
        seconds("p99", spread.percentile(99), json);
        seconds("max", spread.max(), json);
    }

    private static void leftOver(JobHistory job, JsonGenerator json) throws IOException {
        json.writeStringField("job", job.spec.id());
        Json.object("reason", Summary.reasonOf(job), AnswerJson::reason, json);
    }

    /** Null for NaN. */
    static void seconds(String name, double millis, JsonGenerator json) throws IOException {
        Json.raw(name, Double.isNaN(millis) ? "null" : Amounts.seconds(millis), json);
    }

    private static void number(String name, double amount, JsonGenerator json) throws IOException {
        Json.raw(name, Double.isNaN(amount) ? "null" : Text.decimal(amount, 6), json);
    }
}

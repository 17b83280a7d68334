package dev.docket.replay;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.output.Json;
import dev.docket.replay.Grouping.Group;
import java.io.IOException;
import java.io.OutputStream;

/** Replays side by side, for a program. */
public final class ComparisonJson {
    private final Comparison comparison;

    private ComparisonJson(Comparison comparison) {
        this.comparison = comparison;
    }

    public static void write(Comparison comparison, OutputStream out) {
        Json.write(
                out,
                /* pretty= */ true,
                comparison,
                (all, json) -> {
                    Json.objects("runs", all.runs(), new ComparisonJson(all)::run, json);
                    Json.texts("warnings", all.warnings(), json);
                });
    }

    private void run(Summary run, JsonGenerator json) throws IOException {
        json.writeStringField("name", run.name());
        SummaryJson.fields(run, json);
        if (run != comparison.baseline()) {
            Json.object("change", run, this::change, json);
        }
    }

    private void change(Summary run, JsonGenerator json) throws IOException {
        Shift all = comparison.shift(run);
        shift(all, json);
        for (Grouping grouping : Grouping.values()) {
            Json.Body<Group> body = (group, out) -> {
                SummaryJson.label(grouping, group, out);
                shift(new Shift(group.jobs(), run), out);
            };
            Json.objects(grouping.field, grouping.split(comparison.baseline().replay), body, json);
        }
        Json.objects("greatestGains", all.greatestGains(), ComparisonJson::pair, json);
        Json.objects("greatestLosses", all.greatestLosses(), ComparisonJson::pair, json);
    }

    private static void shift(Shift shift, JsonGenerator json) throws IOException {
        json.writeNumberField("sooner", shift.sooner());
        json.writeNumberField("later", shift.later());
        json.writeNumberField("unchanged", shift.unchanged());
        json.writeNumberField("finishOnlyHere", shift.finishOnlyHere);
        json.writeNumberField("finishOnlyInBaseline", shift.finishOnlyInBaseline);
        SummaryJson.seconds("meanSeconds", shift.meanChange(), json);
    }

    private static void pair(Shift.Pair pair, JsonGenerator json) throws IOException {
        json.writeStringField("job", pair.before().spec.id());
        SummaryJson.seconds("seconds", (double) pair.change(), json);
    }
}

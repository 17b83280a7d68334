package dev.docket.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import java.io.IOException;
import java.io.OutputStream;

/** Writes an answer as JSON. */
public final class AnswerJson {
    private AnswerJson() {}

    /** Writes UTF-8 that ends in a newline, flushes, and leaves the stream open. */
    public static void write(Answer answer, OutputStream out, boolean pretty) {
        Json.write(out, pretty, answer, AnswerJson::answer);
    }

    public static void answer(Answer answer, JsonGenerator json) throws IOException {
        json.writeStringField("revision", answer.revision());
        Json.objects("decisions", answer.decisions(), AnswerJson::decision, json);
        Json.texts("warnings", answer.warnings(), json);
    }

    public static void decision(Decision decision, JsonGenerator json) throws IOException {
        json.writeStringField("job", decision.job());
        json.writeStringField("action", decision.action().word());
        Json.textIfPresent("by", decision.by(), json);
        json.writeNumberField("priority", decision.priority());
        Json.objectsIfAny(
                decision.action() == Decision.Action.WAIT ? "reserved" : "placements",
                decision.placements(),
                AnswerJson::placement,
                json);
        if (decision.reason() != null) {
            Json.object("reason", decision.reason(), AnswerJson::reason, json);
        }
        Json.textIfPresent(
                "expectedStart",
                decision.expectedStart() == null
                        ? null
                        : decision.expectedStart().toString(),
                json);
        Json.texts("rules", decision.rules(), json);
    }

    static void placement(Placement placement, JsonGenerator json) throws IOException {
        json.writeStringField("node", placement.node());
        Json.numbers("devices", placement.devices(), json);
        Json.textIfPresent("role", placement.role(), json);
        Json.textIfPresent("group", placement.group(), json);
        Json.textIfPresent("stoppingFor", placement.stoppingFor(), json);
    }

    public static void reason(Reason reason, JsonGenerator json) throws IOException {
        json.writeStringField("code", reason.code());
        json.writeStringField("message", reason.message());
    }
}

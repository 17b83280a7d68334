package dev.docket.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.model.Explanation;
import dev.docket.model.Explanation.Lane;
import dev.docket.model.Explanation.Place;
import dev.docket.model.Explanation.RuledOut;
import dev.docket.model.Explanation.RunningJob;
import dev.docket.model.Explanation.Score;
import java.io.IOException;
import java.io.OutputStream;

/** Writes an explanation as JSON. */
public final class ExplanationJson {
    private ExplanationJson() {}

    /** Writes UTF-8 that ends in a newline, flushes, and leaves the stream open. */
    public static void write(Explanation explanation, OutputStream out, boolean pretty) {
        Json.write(out, pretty, explanation, ExplanationJson::explanation);
    }

    public static void explanation(Explanation explanation, JsonGenerator json) throws IOException {
        json.writeStringField("revision", explanation.revision());
        json.writeStringField("job", explanation.job());
        Json.objects("decisions", explanation.decisions(), AnswerJson::decision, json);
        Json.object("priority", explanation.priority(), ExplanationJson::priority, json);
        Explanation.Turn turn = explanation.turn();
        if (turn != null) {
            json.writeNumberField("ahead", turn.ahead());
            Json.objectsIfAny("quotas", turn.quotas(), QuotaJson::json, json);
            Json.objects("lanes", turn.lanes(), ExplanationJson::lane, json);
            Json.objects("best", turn.best(), ExplanationJson::place, json);
            Json.objects("runningJobs", turn.runningJobs(), ExplanationJson::runningJob, json);
        }
        Json.texts("wouldStart", explanation.wouldStart(), json);
    }

    private static void priority(Explanation.Priority priority, JsonGenerator json) throws IOException {
        json.writeNumberField("value", priority.value());
        json.writeStringField("source", priority.source());
        json.writeNumberField("inQueue", priority.inQueue());
        Json.texts("rules", priority.rules(), json);
    }

    private static void lane(Lane lane, JsonGenerator json) throws IOException {
        Json.textIfPresent("deviceType", lane.deviceType(), json);
        json.writeStringField("state", lane.state());
        Json.textIfPresent("by", lane.by(), json);
        Json.textIfPresent("message", lane.message(), json);
        Json.texts("rules", lane.rules(), json);
        json.writeNumberField("nodes", lane.nodes());
        Json.objects("ruledOut", lane.ruledOut(), ExplanationJson::ruledOut, json);
    }

    private static void ruledOut(RuledOut ruledOut, JsonGenerator json) throws IOException {
        json.writeStringField("cause", ruledOut.cause());
        Json.texts("rules", ruledOut.rules(), json);
        json.writeNumberField("nodes", ruledOut.nodes());
        json.writeStringField("example", ruledOut.example());
    }

    private static void place(Place place, JsonGenerator json) throws IOException {
        AnswerJson.placement(place.placement(), json);
        Json.textIfPresent("offeredBy", place.offeredBy(), json);
        Json.objects("scores", place.scores(), ExplanationJson::score, json);
    }

    private static void score(Score score, JsonGenerator json) throws IOException {
        if (score.step() != null) {
            json.writeNumberField("step", score.step());
        }
        json.writeStringField("rule", score.rule());
        json.writeNumberField("value", score.value() + 0.0);
    }

    private static void runningJob(RunningJob running, JsonGenerator json) throws IOException {
        json.writeStringField("job", running.job());
        json.writeStringField("verdict", running.verdict());
        json.writeStringField("why", running.why());
        Json.texts("rules", running.rules(), json);
    }
}

package dev.docket.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.document.Input;
import dev.docket.format.SnapshotDocument;
import dev.docket.format.SnapshotReader;
import dev.docket.model.Answer;
import dev.docket.model.JobSpec;
import dev.docket.output.AnswerDiff;
import dev.docket.output.AnswerDiffJson;
import dev.docket.output.AnswerJson;
import dev.docket.output.ExplanationJson;
import dev.docket.output.Json;
import dev.docket.schedule.Scheduler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the console's what-if page sends: two cases, of which the second is the first as it has been edited.
 *
 * @param job the job to explain in the edited case, or null to compare the two
 */
record Trial(Case original, Case edited, @Nullable String job) {
    /** Texts as they were typed, so that errors name their lines. A blank policy leaves the snapshot its own. */
    record Case(String snapshot, String policy) {
        SnapshotDocument read(Instant now) {
            return SnapshotReader.read(
                    new Input("snapshot", snapshot.getBytes(UTF_8)),
                    policy.isBlank() ? null : new Input("policy", policy.getBytes(UTF_8)),
                    now);
        }
    }

    static Trial read(byte[] body) {
        try {
            JsonObject trial = new JsonObject(Buffer.buffer(body));
            return new Trial(caseIn(trial, "original"), caseIn(trial, "edited"), trial.getString("job"));
        } catch (DecodeException | ClassCastException malformed) {
            throw new HttpProblem(ProblemType.BAD_REQUEST, "This takes what the console's what-if page sends.");
        }
    }

    /** Serves nobody, so it counts for no metric, shadow round or probation. Throws as {@link Scheduler#decide} does. */
    String run(Scheduler scheduler, Instant now) {
        SnapshotDocument document = edited.read(now);
        if (job != null) {
            String id = job;
            return Json.text(
                    document.submitTo(snapshot -> scheduler.explain(snapshot, id)), ExplanationJson::explanation);
        }
        Answer answer = document.submitTo(scheduler::decide);
        SnapshotDocument first = edited.equals(original) ? document : original.read(now);
        Answer before = edited.equals(original) ? answer : first.submitTo(scheduler::decide);
        return Json.text(AnswerDiff.between(before, answer), (diff, json) -> {
            json.writeStringField(
                    "priorityPrefixBefore", first.snapshot().policy().scale().prefix());
            json.writeStringField(
                    "priorityPrefix", document.snapshot().policy().scale().prefix());
            Json.object("answer", answer, AnswerJson::answer, json);
            Json.objects("changes", diff.changes(), AnswerDiffJson::change, json);
            Json.texts("added", onlyIn(document, first), json);
            Json.texts("removed", onlyIn(first, document), json);
        });
    }

    private static List<String> onlyIn(SnapshotDocument one, SnapshotDocument other) {
        Set<String> others = other.snapshot().jobs().stream().map(JobSpec::id).collect(Collectors.toSet());
        return one.snapshot().jobs().stream()
                .map(JobSpec::id)
                .filter(id -> !others.contains(id))
                .toList();
    }

    private static Case caseIn(JsonObject trial, String name) {
        JsonObject texts = Objects.requireNonNullElse(trial.getJsonObject(name), JsonObject.of());
        return new Case(
                Objects.requireNonNullElse(texts.getString("snapshot"), ""),
                Objects.requireNonNullElse(texts.getString("policy"), ""));
    }
}

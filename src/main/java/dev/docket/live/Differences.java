package dev.docket.live;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.docket.output.AnswerDiff;
import dev.docket.output.AnswerJson;
import dev.docket.output.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest rounds in which the shadow rules disagreed. They are kept as JSON, whose size is known and so bounded. */
final class Differences {
    static final int MOST_KEPT = 100;
    static final int MOST_JOBS_SHOWN = 20;
    private static final int MOST_CHARACTERS = 4 << 20;

    private record Difference(AnswerDiff diff, @Nullable String error) {}

    private final Deque<String> kept = new ArrayDeque<>();
    private long characters;

    void add(AnswerDiff diff) {
        keep(new Difference(diff, null));
    }

    void addFailure(String liveRevision, String shadowRevision, String error) {
        keep(new Difference(new AnswerDiff(liveRevision, shadowRevision, List.of()), error));
    }

    synchronized List<RawValue> newestFirst() {
        return kept.stream().map(RawValue::new).toList();
    }

    private synchronized void keep(Difference difference) {
        var out = new ByteArrayOutputStream();
        Json.write(out, /* pretty= */ false, difference, Differences::write);
        String json = out.toString(StandardCharsets.UTF_8).strip();
        if (json.length() > MOST_CHARACTERS) {
            return;
        }
        kept.addFirst(json);
        characters += json.length();
        while (kept.size() > MOST_KEPT || characters > MOST_CHARACTERS) {
            characters -= kept.removeLast().length();
        }
    }

    private static void write(Difference difference, JsonGenerator json) throws IOException {
        List<AnswerDiff.Change> changes = difference.diff().changes();
        json.writeStringField("at", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        json.writeStringField("liveRevision", difference.diff().revisionBefore());
        json.writeStringField("shadowRevision", difference.diff().revisionAfter());
        Json.textIfPresent("error", difference.error(), json);
        json.writeNumberField("changedJobs", changes.size());
        Json.objects("changes", changes.stream().limit(MOST_JOBS_SHOWN).toList(), Differences::change, json);
    }

    private static void change(AnswerDiff.Change change, JsonGenerator json) throws IOException {
        json.writeStringField("job", change.job());
        Json.objects("live", change.before(), AnswerJson::decision, json);
        Json.objects("shadow", change.after(), AnswerJson::decision, json);
    }
}

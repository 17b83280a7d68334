package dev.docket.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.output.AnswerDiff.Change;
import java.io.IOException;
import java.io.OutputStream;

/** Writes the difference between two answers as JSON. */
public final class AnswerDiffJson {
    private AnswerDiffJson() {}

    /** Writes UTF-8 that ends in a newline, flushes, and leaves the stream open. */
    public static void write(AnswerDiff diff, OutputStream out, boolean pretty) {
        Json.write(out, pretty, diff, AnswerDiffJson::diff);
    }

    public static void diff(AnswerDiff diff, JsonGenerator json) throws IOException {
        json.writeStringField("revisionBefore", diff.revisionBefore());
        json.writeStringField("revisionAfter", diff.revisionAfter());
        Json.objects("changes", diff.changes(), AnswerDiffJson::change, json);
    }

    public static void change(Change change, JsonGenerator json) throws IOException {
        json.writeStringField("job", change.job());
        Json.objects("before", change.before(), AnswerJson::decision, json);
        Json.objects("after", change.after(), AnswerJson::decision, json);
    }
}

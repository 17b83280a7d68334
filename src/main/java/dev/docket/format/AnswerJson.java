package dev.docket.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an answer as JSON. The same answer gives the same bytes on every platform. */
public final class AnswerJson {
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
    private static final DefaultPrettyPrinter INDENTED = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withArrayValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(new DefaultIndenter("  ", "\n"))
            .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance);

    private AnswerJson() {}

    /** Writes UTF-8 that ends in a newline, flushes, and leaves the stream open. */
    public static void write(Answer answer, OutputStream out, boolean pretty) {
        try (JsonGenerator json = JSON.createGenerator(out)) {
            if (pretty) {
                json.setPrettyPrinter(INDENTED.createInstance());
            }
            json.writeStartObject();
            json.writeStringField("revision", answer.revision());
            json.writeArrayFieldStart("decisions");
            for (Decision decision : answer.decisions()) {
                write(decision, json);
            }
            json.writeEndArray();
            writeAll("warnings", answer.warnings(), json);
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(Decision decision, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("job", decision.job());
        json.writeStringField("action", decision.action().word());
        writeIfPresent("by", decision.by(), json);
        json.writeNumberField("priority", decision.priority());
        if (!decision.placements().isEmpty()) {
            json.writeArrayFieldStart("placements");
            for (Placement placement : decision.placements()) {
                write(placement, json);
            }
            json.writeEndArray();
        }
        Reason reason = decision.reason();
        if (reason != null) {
            json.writeObjectFieldStart("reason");
            json.writeStringField("code", reason.code());
            json.writeStringField("message", reason.message());
            json.writeEndObject();
        }
        writeAll("rules", decision.rules(), json);
        json.writeEndObject();
    }

    private static void write(Placement placement, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("node", placement.node());
        json.writeArrayFieldStart("devices");
        for (int id : placement.devices()) {
            json.writeNumber(id);
        }
        json.writeEndArray();
        writeIfPresent("role", placement.role(), json);
        writeIfPresent("group", placement.group(), json);
        json.writeEndObject();
    }

    private static void writeIfPresent(String name, @Nullable String text, JsonGenerator json) throws IOException {
        if (text != null) {
            json.writeStringField(name, text);
        }
    }

    private static void writeAll(String name, List<String> texts, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart(name);
        for (String text : texts) {
            json.writeString(text);
        }
        json.writeEndArray();
    }
}

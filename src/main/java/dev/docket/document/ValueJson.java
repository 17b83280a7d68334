package dev.docket.document;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.output.Json;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a part of a document as plain JSON, which reads as the original does. */
public final class ValueJson {
    /** Only those that any JSON library would write again the same: 1.10 and 007 stay text. */
    private static final Pattern LITERAL =
            Pattern.compile("true|false|0|-?[1-9][0-9]{0,8}|-?(0|[1-9][0-9]{0,8})\\.[0-9]{0,2}[1-9]");

    private final Field document;

    private ValueJson(Field document) {
        this.document = document;
    }

    /** One object, which is empty unless the field is a mapping. Read it first, as only its reader knows which merged keys count. */
    public static String of(Field field) {
        return Json.text(field.value(), new ValueJson(field)::fields);
    }

    private void fields(Value value, JsonGenerator json) throws IOException {
        for (Value.Entry entry : value instanceof Value.Mapping mapping ? mapping.entries() : List.<Value.Entry>of()) {
            if (!document.isOverridden(entry)) {
                json.writeFieldName(entry.key());
                write(entry.value(), json);
            }
        }
    }

    private void write(Value value, JsonGenerator json) throws IOException {
        if (value instanceof Value.Scalar scalar
                && LITERAL.matcher(scalar.text()).matches()) {
            json.writeRawValue(scalar.text());
        } else if (value instanceof Value.Scalar scalar) {
            json.writeString(scalar.text());
        } else if (value instanceof Value.Sequence sequence) {
            json.writeStartArray();
            for (Value item : sequence.items()) {
                write(item, json);
            }
            json.writeEndArray();
        } else if (value instanceof Value.Mapping) {
            json.writeStartObject();
            fields(value, json);
            json.writeEndObject();
        } else {
            json.writeNull();
        }
    }
}

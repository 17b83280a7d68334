package dev.docket.document;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.output.Json;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes a part of a document as plain JSON, which reads as the original does. */
public final class ValueJson {
    /** Only those that any JSON library would write again the same: 1.10 and 007 stay text. */
    private static final Pattern LITERAL =
            Pattern.compile("true|false|0|-?[1-9][0-9]{0,8}|-?(0|[1-9][0-9]{0,8})\\.[0-9]{0,2}[1-9]");

    private ValueJson() {}

    /** One object, which is empty unless the field is a mapping. */
    public static String of(Field field) {
        return Json.text(field.value(), ValueJson::fields);
    }

    private static void fields(Value value, JsonGenerator json) throws IOException {
        Set<String> written = new HashSet<>();
        for (Value.Entry entry : value instanceof Value.Mapping mapping ? mapping.entries() : List.<Value.Entry>of()) {
            if (written.add(entry.key())) {
                json.writeFieldName(entry.key());
                write(entry.value(), json);
            }
        }
    }

    private static void write(Value value, JsonGenerator json) throws IOException {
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

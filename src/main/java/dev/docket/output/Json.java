package dev.docket.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the JSON writers share. The same value gives the same bytes on every platform. */
public final class Json {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
    private static final DefaultPrettyPrinter INDENTED = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withArrayValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(new DefaultIndenter("  ", "\n"))
            .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance);

    /** Writes the fields of one object, without its braces. */
    @FunctionalInterface
    public interface Body<T> {
        void write(T value, JsonGenerator json) throws IOException;
    }

    private Json() {}

    /** One object as UTF-8 that ends in a newline. Flushes, and leaves the stream open. */
    public static <T> void write(OutputStream out, boolean pretty, T value, Body<T> body) {
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            if (pretty) {
                json.setPrettyPrinter(INDENTED.createInstance());
            }
            braced(value, body, json);
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One object on one line, without a newline. */
    public static <T> String text(T value, Body<T> body) {
        // Through bytes, since only that generator escapes half a surrogate pair.
        ByteArrayOutputStream out = new ByteArrayOutputStream(512);
        write(out, /* pretty= */ false, value, body);
        return out.toString(UTF_8).stripTrailing();
    }

    /** {@code value} is JSON already. */
    public static void raw(String name, String value, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeRawValue(value);
    }

    static <T> void objectsIfAny(String name, List<T> values, Body<T> body, JsonGenerator json) throws IOException {
        if (!values.isEmpty()) {
            objects(name, values, body, json);
        }
    }

    public static void numbers(String name, Collection<Integer> numbers, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart(name);
        for (int number : numbers) {
            json.writeNumber(number);
        }
        json.writeEndArray();
    }

    public static <T> void object(String name, T value, Body<T> body, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        braced(value, body, json);
    }

    public static <T> void objects(String name, List<T> values, Body<T> body, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart(name);
        for (T value : values) {
            braced(value, body, json);
        }
        json.writeEndArray();
    }

    public static void textIfPresent(String name, @Nullable String text, JsonGenerator json) throws IOException {
        if (text != null) {
            json.writeStringField(name, text);
        }
    }

    public static void texts(String name, List<String> texts, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart(name);
        for (String text : texts) {
            json.writeString(text);
        }
        json.writeEndArray();
    }

    private static <T> void braced(T value, Body<T> body, JsonGenerator json) throws IOException {
        json.writeStartObject();
        body.write(value, json);
        json.writeEndObject();
    }
}

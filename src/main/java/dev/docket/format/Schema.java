package dev.docket.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.docket.output.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** The JSON Schemas of the files that people write. Each stands alone, so that an editor needs only the one file. */
public enum Schema {
    SNAPSHOT,
    POLICY,
    TEST;

    private static final String DIALECT = "http://json-schema.org/draft-07/schema#";
    private static final String REFERENCE = "#/definitions/";

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Indented JSON that ends in a newline. */
    public String text() {
        ObjectMapper mapper = new ObjectMapper();
        JsonNode all = mapper.valueToTree(definitions());
        ObjectNode schema = mapper.createObjectNode().put("$schema", DIALECT).put("title", "Docket " + word());
        schema.setAll((ObjectNode) all.required(word()));
        copyReferenced(all.required(word()), all, schema.putObject("definitions"));

        var out = new ByteArrayOutputStream();
        Json.write(
                out,
                /* pretty= */ true,
                schema,
                (fields, json) -> {
                    for (var field : fields.properties()) {
                        json.writeFieldName(field.getKey());
                        mapper.writeTree(json, field.getValue());
                    }
                });
        return out.toString(StandardCharsets.UTF_8);
    }

    private static void copyReferenced(JsonNode part, JsonNode all, ObjectNode used) {
        for (String reference : part.findValuesAsText("$ref")) {
            String name = reference.substring(REFERENCE.length());
            if (!used.has(name)) {
                used.set(name, all.required(name));
                copyReferenced(all.required(name), all, used);
            }
        }
    }

    private static Object definitions() {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        try (InputStream source = Objects.requireNonNull(Schema.class.getResourceAsStream("schemas.yaml"))) {
            return new Yaml(new SafeConstructor(options)).load(source);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As it is typed, for help and completion. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/** Generates JSON Schemas from records, and collects the named ones that they refer to. */
public final class JsonSchemas {
    private static final Map<Class<?>, String> SCALARS = Map.of(
            String.class, "type: string",
            Instant.class, "type: string, format: date-time",
            boolean.class, "type: boolean",
            int.class, "type: integer",
            long.class, "type: integer, format: int64",
            double.class, "type: number",
            BigDecimal.class, "type: number");

    private final boolean forEditors;
    private final ObjectNode definitions = JsonNodeFactory.instance.objectNode();

    private JsonSchemas(boolean forEditors) {
        this.forEditors = forEditors;
    }

    /** For files that people type. An unknown key is a mistake there, and YAML makes a number of a name such as 12. */
    public static JsonSchemas forEditors() {
        return new JsonSchemas(true);
    }

    /** For OpenAPI, where a client must allow for the fields of later releases. */
    public static JsonSchemas forClients() {
        return new JsonSchemas(false);
    }

    /** The schemas that references have led to so far, by name. */
    public ObjectNode definitions() {
        return definitions;
    }

    /** The components of a record, with those of an unwrapped component in its place. */
    public static Stream<RecordComponent> componentsOf(Class<?> type) {
        return Stream.of(type.getRecordComponents())
                .flatMap(component -> component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)
                        ? componentsOf(component.getType())
                        : Stream.of(component));
    }

    public static String nameOf(Class<?> type) {
        Doc doc = type.getAnnotation(Doc.class);
        String outer = type.isMemberClass() ? nameOf(type.getEnclosingClass()) : "";
        return doc != null && !doc.name().isEmpty()
                ? doc.name()
                : outer + type.getSimpleName().replaceFirst("Body$", "");
    }

    /** A record or an enum gives a reference. */
    public ObjectNode schemaOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return generic.getRawType() == Map.class
                    ? keywords("type: object").set("additionalProperties", schemaOf(arguments[1]))
                    : keywords("type: array").set("items", schemaOf(arguments[0]));
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isRecord() || (plain.isEnum() && !forEditors)) {
            return reference(nameOf(plain), () -> definitionOf(plain));
        } else if (plain.isEnum()) {
            return definitionOf(plain);
        } else if (forEditors && (plain == String.class || plain == Instant.class)) {
            return keywords(plain == String.class ? "type: [string, number, boolean]" : "type: string");
        }
        return keywords(
                SCALARS.getOrDefault(MethodType.methodType(plain).unwrap().returnType(), ""));
    }

    /** The schema of a record or an enum itself, and not a reference to it. */
    public ObjectNode definitionOf(Class<?> type) {
        if (type.isEnum()) {
            return keywords("type: string").set("enum", Json.convert(type.getEnumConstants(), JsonNode.class));
        }
        ObjectNode schema = keywords(forEditors ? "type: object, additionalProperties: false" : "type: object");
        componentsOf(type).forEach(component -> {
            ObjectNode property = propertyOf(component);
            schema.withObjectProperty("properties").set(component.getName(), property);
            if (isRequired(component, type) && !property.has("default")) {
                schema.withArrayProperty("required").add(component.getName());
            }
            if (!forEditors && property.path("type").isArray() && property.has("default")) {
                // openapi-generator makes code that does not compile of a default for several types.
                property.put(
                        "description",
                        property.path("description").asText() + " Default: "
                                + property.remove("default").asText() + ".");
            }
        });
        return described(schema, type.getAnnotation(Doc.class));
    }

    /** A record that unwraps another is an answer, and so has what the server makes. */
    private boolean isRequired(RecordComponent component, Class<?> in) {
        Doc doc = component.getAnnotation(Doc.class);
        boolean leftToTheServer =
                !forEditors && doc != null && doc.madeByTheServer() && component.getDeclaringRecord() == in;
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class) && !leftToTheServer;
    }

    private ObjectNode propertyOf(RecordComponent component) {
        Doc doc = component.getAnnotation(Doc.class);
        ObjectNode schema = schemaOf(doc == null || doc.as() == Record.class ? component.getGenericType() : doc.as());
        if (doc != null && doc.orList()) {
            ObjectNode either = keywords("");
            either.putArray("oneOf").add(schema).add(keywords("type: array").set("items", schema.deepCopy()));
            // Without a name of its own, openapi-generator would give it that of its item.
            return described(forEditors ? either : reference(nameOf(doc.as()) + "OrList", () -> either), doc);
        }
        if (doc != null && doc.orText()) {
            if (!schema.has("items")) {
                return described(orText(schema), doc);
            }
            return described(forEditors ? orText(schema.set("items", orText(schema.get("items")))) : schema, doc);
        }
        return described(doc == null || doc.name().isEmpty() ? schema : reference(doc.name(), () -> schema), doc);
    }

    private static ObjectNode orText(JsonNode schema) {
        ObjectNode either = keywords("");
        either.putArray("anyOf").add(schema).add(keywords("type: string"));
        return either;
    }

    private ObjectNode reference(String name, Supplier<ObjectNode> definition) {
        String key = forEditors ? StringUtils.uncapitalize(name) : name;
        if (!definitions.has(key)) {
            definitions.set(key, definition.get());
        }
        return keywords("").put("$ref", (forEditors ? "#/definitions/" : "#/components/schemas/") + key);
    }

    private static ObjectNode described(ObjectNode schema, @Nullable Doc doc) {
        if (doc != null && !doc.value().isEmpty()) {
            schema.put("description", doc.value());
        }
        return doc == null ? schema : merged(schema, keywords(doc.schema()));
    }

    private static ObjectNode merged(ObjectNode schema, JsonNode keywords) {
        if (keywords.has("type")) {
            schema.remove("format");
        }
        keywords.forEachEntry((name, value) -> schema.set(
                name, value.isObject() && schema.get(name) instanceof ObjectNode inner ? merged(inner, value) : value));
        return schema;
    }

    /** Parses the inside of a YAML flow mapping. */
    public static ObjectNode keywords(String yaml) {
        return Json.convert(new Yaml().load("{" + yaml + "}"), ObjectNode.class);
    }
}

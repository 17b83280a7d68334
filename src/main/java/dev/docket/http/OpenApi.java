package dev.docket.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.docket.api.Json;
import dev.docket.api.JsonSchemas;
import dev.docket.document.Input;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.Route;
import dev.docket.http.request.Operation;
import dev.docket.model.Grant;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * Generates the OpenAPI description from the resources. SmallRye's scanner would not do: it cannot see bodies that arrive as
 * bytes, and its schemas would differ from those of {@code docket schema}.
 */
public final class OpenApi {

    private final JsonSchemas schemas = JsonSchemas.forClients();
    private final ObjectNode document = Json.convert(
            new Yaml().load(Input.packed(OpenApi.class, "openapi-frame.yaml").text()), ObjectNode.class);

    /** For one call only. */
    public ObjectNode describe(List<Class<?>> resources) {
        resources.stream()
                .flatMap(Route::allOf)
                .forEach(route -> document.withObjectProperty("paths")
                        .withObjectProperty(route.template())
                        .set(route.method().toLowerCase(Locale.ROOT), operation(route)));
        document.withObjectProperty("components").set("schemas", schemas.definitions());
        return document;
    }

    private ObjectNode operation(Route route) {
        Operation about = Objects.requireNonNull(route.handler().getAnnotation(Operation.class), route::template);
        String[] sentences = about.value().split("\\. ", 2);
        ObjectNode operation = document.objectNode()
                .put("operationId", route.handler().getName())
                .put("summary", sentences[0]);
        if (sentences.length > 1) {
            operation.put("description", sentences[1]);
        }
        if (route.role() != Grant.Role.READER) {
            operation
                    .putArray("security")
                    .addObject()
                    .putArray("bearer")
                    .add(route.role().word());
        }
        parameters(route, about)
                .forEach(parameter -> operation.withArrayProperty("parameters").add(parameter));
        if (about.body() != Record.class) {
            ObjectNode content = operation
                    .putObject("requestBody")
                    .put("required", !about.bodyIsOptional())
                    .putObject("content");
            content.set(
                    route.method().equals("PATCH") ? "application/merge-patch+json" : "application/json",
                    media(about.body()));
            content.putObject("application/yaml").set("schema", schemas.schemaOf(about.body()));
        }
        return operation.set("responses", responses(about, route.handler()));
    }

    private Stream<JsonNode> parameters(Route route, Operation about) {
        Stream<JsonNode> inPathOrHeader = Stream.of(route.handler().getParameters())
                .filter(parameter -> parameter.getType() == String.class)
                .map(parameter -> document.requiredAt("/components/parameters/" + parameter.getName()));
        if (about.query() == Record.class) {
            return inPathOrHeader;
        }
        ObjectNode query = schemas.definitionOf(about.query());
        return Stream.concat(
                inPathOrHeader, query.path("properties").propertyStream().map(property -> {
                    ObjectNode parameter =
                            document.objectNode().put("name", property.getKey()).put("in", "query");
                    parameter.put(
                            "required",
                            query.path("required")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .anyMatch(property.getKey()::equals));
                    Optional.ofNullable(((ObjectNode) property.getValue()).remove("description"))
                            .ifPresent(text -> parameter.set("description", text));
                    return parameter.set("schema", property.getValue());
                }));
    }

    private ObjectNode responses(Operation about, Method handler) {
        Map<String, String> meanings = new TreeMap<>(Map.of("default", "An RFC 9457 problem document."));
        Stream.of(about.responses()).forEach(response -> meanings.put(response.substring(0, 3), response.substring(4)));
        if (meanings.keySet().stream().noneMatch(status -> status.startsWith("2"))) {
            meanings.put("200", "Done.");
        }
        Class<?> answer = about.answer() == Record.class ? innermost(handler.getGenericReturnType()) : about.answer();
        ObjectNode responses = document.objectNode();
        meanings.forEach((status, meaning) -> {
            ObjectNode response = responses.putObject(status).put("description", meaning);
            if (!status.startsWith("2")) {
                response.putObject("content").set(HttpProblem.MEDIA_TYPE, media(HttpProblem.Body.class));
            } else if (answer != Void.class) {
                response.putObject("content").set("application/json", media(answer));
            } else if (!status.equals("204")) {
                response.set("content", JsonSchemas.keywords("text/event-stream: {schema: {type: string}}"));
            }
            if (status.equals("503")) {
                response.set("headers", document.requiredAt("/components/headers"));
            }
        });
        return responses;
    }

    private ObjectNode media(Class<?> body) {
        ObjectNode media = document.objectNode().set("schema", schemas.schemaOf(body));
        document.at("/components/examples").forEachEntry((name, example) -> {
            if (example.path("x-schema").asText().equals(JsonSchemas.nameOf(body))) {
                media.withObjectProperty("examples").putObject(name).put("$ref", "#/components/examples/" + name);
            }
        });
        return media;
    }

    /** Looks through wrappers such as {@code CompletionStage}. */
    private static Class<?> innermost(java.lang.reflect.Type type) {
        return type instanceof ParameterizedType wrapper
                ? innermost(wrapper.getActualTypeArguments()[0])
                : (Class<?>) type;
    }
}

package dev.docket.http;

import static dev.docket.http.RunningServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion.VersionFlag;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Calls a server, and holds each answer to the OpenAPI document that it serves: status, media type and every field. */
final class DescribedApi {
    private static final JsonSchemaFactory VALIDATORS = JsonSchemaFactory.getInstance(VersionFlag.V202012);

    private final RunningServer server;
    private final JsonNode document;
    private final Map<JsonNode, JsonSchema> compiled = new HashMap<>();

    DescribedApi(RunningServer server) {
        this.server = server;
        document = server.json("/q/openapi?format=json");
        document.at("/components/schemas").forEach(DescribedApi::closeParts);
    }

    JsonNode example(String name) {
        return document.at("/components/examples/" + name + "/value");
    }

    JsonNode call(int status, String method, String path, String body) {
        HttpResponse<String> response = server.send(server.request(path).method(method, BodyPublishers.ofString(body)))
                .join();
        String call = method + " " + path + " gave " + response.body();
        assertThat(response.statusCode()).as(call).isEqualTo(status);

        JsonNode responses = operation(method, path).path("responses");
        JsonNode described = responses.path(status < 400 || responses.has("" + status) ? "" + status : "default");
        assertThat(described.isObject()).as("a description of " + call).isTrue();
        if (status != 204) {
            String type = response.headers().firstValue("Content-Type").orElseThrow();
            JsonNode schema = resolved(described).path("content").path(type.replaceFirst(";.*", ""));
            assertConforms(json(response), schema.path("schema"), call);
        }
        return json(response);
    }

    void assertConforms(JsonNode value, String schemaName) {
        ObjectNode schema = ((ObjectNode) document).objectNode().put("$ref", "#/components/schemas/" + schemaName);
        assertConforms(value, schema, value.toString());
    }

    private void assertConforms(JsonNode value, JsonNode schema, String what) {
        assertThat(schema.isObject()).as("a schema for " + what).isTrue();
        JsonSchema validator = compiled.computeIfAbsent(schema, open -> {
            ObjectNode whole = open.deepCopy();
            close(whole);
            return VALIDATORS.getSchema(whole.<ObjectNode>set("components", document.path("components")));
        });
        assertThat(validator.validate(value)).as(what).isEmpty();
    }

    private JsonNode operation(String method, String path) {
        String bare = path.replaceFirst("\\?.*", "");
        return document.path("paths")
                .propertyStream()
                .filter(route -> bare.matches(route.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow()
                .getValue()
                .path(method.toLowerCase(Locale.ROOT));
    }

    private JsonNode resolved(JsonNode part) {
        return part.has("$ref") ? document.at(part.path("$ref").asText().substring(1)) : part;
    }

    /** The published schemas allow for fields to come. Here, a field that they lack is a mistake. */
    private static void close(JsonNode schema) {
        if (schema.has("$ref") || schema.has("properties")) {
            ((ObjectNode) schema).put("unevaluatedProperties", false);
        }
        closeParts(schema);
    }

    private static void closeParts(JsonNode schema) {
        schema.path("properties").forEach(DescribedApi::close);
        if (schema.has("items")) {
            close(schema.path("items"));
        }
    }
}

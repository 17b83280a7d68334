package dev.docket.http;

import dev.docket.api.Json;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Objects;
import org.yaml.snakeyaml.Yaml;

/** Serves the OpenAPI description at the paths that are usual for Quarkus: as YAML, unless the request asks for JSON. */
@Singleton
class OpenApiRoute {
    /** A class of its own, so that they are generated at the first request and not at every start. */
    private static final class Texts {
        static final String JSON = Json.pretty(new OpenApi().describe(ResourceClasses.PUBLIC));
        static final String YAML = new Yaml().dumpAsMap(Json.read(JSON, Map.class));
    }

    void install(@Observes Router router) {
        router.routeWithRegex("/q/openapi(\\.json|\\.ya?ml)?")
                .method(HttpMethod.GET)
                .method(HttpMethod.HEAD)
                .blockingHandler(OpenApiRoute::send);
    }

    private static void send(RoutingContext http) {
        String path = http.normalizedPath();
        String accepted = Objects.requireNonNullElse(http.request().getHeader("Accept"), "");
        boolean asJson = path.contains(".")
                ? path.endsWith(".json")
                : accepted.contains("application/json")
                        || "json".equalsIgnoreCase(http.queryParams().get("format"));

        http.response()
                .putHeader("Content-Type", (asJson ? "application/json" : "application/yaml") + ";charset=UTF-8")
                .end(asJson ? Texts.JSON : Texts.YAML);
    }
}

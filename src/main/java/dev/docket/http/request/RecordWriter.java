package dev.docket.http.request;

import dev.docket.api.Json;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.MediaType;
import java.io.ByteArrayOutputStream;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Sends a record that a resource returns as one line of JSON, whatever the request says that it accepts. */
@Singleton
class RecordWriter {
    @ServerResponseFilter
    void write(ContainerResponseContext response, RoutingContext http) {
        if (response.getEntity() instanceof Record body) {
            var json = new ByteArrayOutputStream();
            Json.write(Audience.withOwnPayloads(body, () -> Audience.of(http)), json);
            response.setEntity(json.toByteArray(), null, MediaType.APPLICATION_JSON_TYPE);
        }
    }
}

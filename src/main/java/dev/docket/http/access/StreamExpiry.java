package dev.docket.http.access;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;

/** Ends a stream of events when the token that opened it expires. Its client then resumes with a new token. */
final class StreamExpiry {
    private StreamExpiry() {}

    static void watch(RoutingContext request) {
        Instant expiry = Callers.attribute(request, Identities.EXPIRY, Instant.class);
        if (expiry == null) {
            return;
        }
        HttpServerResponse response = request.response();
        request.addHeadersEndHandler(nothing -> {
            if (MediaType.SERVER_SENT_EVENTS.equals(response.headers().get(HttpHeaders.CONTENT_TYPE))) {
                long left = Math.max(1, Duration.between(Instant.now(), expiry).toMillis());
                long timer = request.vertx().setTimer(left, fired -> {
                    if (!response.ended() && !response.closed()) {
                        response.end();
                    }
                });
                request.addEndHandler(ended -> request.vertx().cancelTimer(timer));
            }
        });
    }
}

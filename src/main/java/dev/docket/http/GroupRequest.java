package dev.docket.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.group.GroupCalls;
import dev.docket.group.GroupCalls.Reply;
import dev.docket.model.BadInput;
import dev.docket.model.Grant;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** A request about the group that its path names. */
final class GroupRequest {
    final GroupCalls group;
    final Query query;

    private final RoutingContext http;

    GroupRequest(Service service, RoutingContext http, String name, String... parameters) {
        this.http = http;
        this.query = new Query(http, parameters);
        this.group = service.groups().named(name);
    }

    Grant caller() {
        return Callers.grantOf(http);
    }

    /** Hands the body to a call that reads it. */
    <T> CompletableFuture<T> withBody(Function<byte[], CompletableFuture<T>> call) {
        byte[] body = Upload.of(http).bytes();
        LostLineBreaks.refuseComment(body);
        return call.apply(body).exceptionally(failure -> {
            throw failure instanceof BadInput bad
                    ? LostLineBreaks.advise(HttpProblem.of(bad), body)
                    : new CompletionException(failure);
        });
    }

    static CompletionStage<Response> ok(CompletionStage<String> json) {
        return createdOrOk(json.thenApply(text -> new Reply(text, false)));
    }

    static CompletionStage<Response> createdOrOk(CompletionStage<Reply> reply) {
        return reply.thenApply(sent -> Response.status(sent.created() ? 201 : 200)
                .type(MediaType.APPLICATION_JSON)
                .entity((sent.json() + "\n").getBytes(UTF_8))
                .build());
    }

    static CompletionStage<Response> noContent(CompletionStage<?> done) {
        return done.thenApply(unused -> Response.noContent().build());
    }
}

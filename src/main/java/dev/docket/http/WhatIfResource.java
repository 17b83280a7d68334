package dev.docket.http;

import dev.docket.group.GroupCalls.Copy;
import dev.docket.model.BadInput;
import dev.docket.output.AnswerJson;
import dev.docket.output.ExplanationJson;
import dev.docket.output.QuotaJson;
import dev.docket.output.SnapshotJson;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** What is worked out from a copy of a resource group, while the group goes on. */
@Path("/v1/groups")
public class WhatIfResource {
    private static final int MOST_IN_FLIGHT = 32;

    private final Service service;
    private final Lane lane =
            new Lane(MOST_IN_FLIGHT, 0, Math.max(1, Runtime.getRuntime().availableProcessors() / 2));

    WhatIfResource(Service service) {
        this.service = service;
    }

    @GET
    @Path("{group}/snapshot")
    @RolesAllowed("reader")
    public Response snapshot(String group, RoutingContext http) {
        return from(
                new GroupRequest(service, http, group).group::copy,
                (copy, out) -> SnapshotJson.write(copy.snapshot(), copy.policy(), out));
    }

    @GET
    @Path("{group}/quotas")
    @RolesAllowed("reader")
    public Response quotas(String group, RoutingContext http) {
        return from(
                new GroupRequest(service, http, group).group::copy,
                (copy, out) -> QuotaJson.write(copy.scheduler().quotas(copy.snapshot()), out));
    }

    @POST
    @Path("{group}/dry-run")
    @RolesAllowed("reader")
    public Response dryRun(String group, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return from(
                () -> request.withBody(body -> request.group.copyForDryRun(request.caller(), body)),
                (copy, out) -> AnswerJson.write(copy.scheduler().decide(copy.snapshot()), out, /* pretty= */ false));
    }

    @GET
    @Path("{group}/jobs/{id}/explanation")
    @RolesAllowed("reader")
    public Response explain(String group, String id, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return from(
                () -> request.group.copyToExplain(id),
                (copy, out) ->
                        ExplanationJson.write(copy.scheduler().explain(copy.snapshot(), id), out, /* pretty= */ false));
    }

    private Response from(Supplier<CompletableFuture<Copy>> copying, BiConsumer<Copy, OutputStream> work) {
        if (!lane.take(1, 0)) {
            throw new HttpProblem(
                    ProblemType.OVERLOADED,
                    "Too many snapshots, dry runs and explanations are in flight. Send it again shortly.");
        }
        try {
            Copy copy = copying.get().join();
            return lane.inTurn(() -> {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                work.accept(copy, out);
                return Response.ok(out.toByteArray(), MediaType.APPLICATION_JSON)
                        .build();
            });
        } catch (BadInput unsuited) {
            throw HttpProblem.of(ProblemType.UNDECIDABLE, unsuited);
        } finally {
            lane.leave(0);
        }
    }
}

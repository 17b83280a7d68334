package dev.docket.http;

import dev.docket.output.AnswerJson;
import dev.docket.output.ExplanationJson;
import dev.docket.output.QuotaJson;
import dev.docket.output.SnapshotJson;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** What is worked out from a copy of a resource group, while the group goes on. */
@Path("/v1/groups")
public class WhatIfResource {
    private final Service service;
    private final Copies copies;

    WhatIfResource(Service service, Copies copies) {
        this.service = service;
        this.copies = copies;
    }

    @GET
    @Path("{group}/snapshot")
    @RolesAllowed("reader")
    public Response snapshot(String group, RoutingContext http) {
        return copies.answer(
                new GroupRequest(service, http, group).group::copy,
                (copy, out) -> SnapshotJson.write(copy.snapshot(), copy.policy(), out));
    }

    @GET
    @Path("{group}/quotas")
    @RolesAllowed("reader")
    public Response quotas(String group, RoutingContext http) {
        return copies.answer(
                new GroupRequest(service, http, group).group::copy,
                (copy, out) -> QuotaJson.write(copy.scheduler().quotas(copy.snapshot()), out));
    }

    @POST
    @Path("{group}/dry-run")
    @RolesAllowed("reader")
    public Response dryRun(String group, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return copies.answer(
                () -> request.withBody(body -> request.group.copyForDryRun(request.caller(), body)),
                (copy, out) -> AnswerJson.write(copy.scheduler().decide(copy.snapshot()), out, /* pretty= */ false));
    }

    @GET
    @Path("{group}/jobs/{id}/explanation")
    @RolesAllowed("reader")
    public Response explain(String group, String id, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return copies.answer(
                () -> request.group.copyToExplain(id),
                (copy, out) ->
                        ExplanationJson.write(copy.scheduler().explain(copy.snapshot(), id), out, /* pretty= */ false));
    }
}

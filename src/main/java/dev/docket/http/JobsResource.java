package dev.docket.http;

import static dev.docket.http.GroupRequest.createdOrOk;
import static dev.docket.http.GroupRequest.ok;

import dev.docket.group.JobFilter;
import dev.docket.group.JobStage;
import dev.docket.model.Kind;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The jobs of a resource group. */
@Path("/v1/groups")
public class JobsResource {
    private final Service service;

    JobsResource(Service service) {
        this.service = service;
    }

    @POST
    @Path("{group}/jobs")
    @RolesAllowed("submitter")
    public CompletionStage<Response> submit(String group, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return createdOrOk(request.withBody(body -> request.group.submit(request.caller(), body)));
    }

    @GET
    @Path("{group}/jobs")
    @RolesAllowed("reader")
    public CompletionStage<Response> list(String group, RoutingContext http) {
        var request =
                new GroupRequest(service, http, group, "state", "tenant", "kind", "node", "tag", "after", "limit");
        Query query = request.query;
        return ok(request.group.jobs(filter(query), query.after(), query.limit()));
    }

    @GET
    @Path("{group}/queue")
    @RolesAllowed("reader")
    public CompletionStage<Response> queue(String group, RoutingContext http) {
        var request = new GroupRequest(service, http, group, "tenant", "kind", "tag", "after", "limit");
        Query query = request.query;
        return ok(request.group.queue(filter(query), query.after(), query.limit()));
    }

    @GET
    @Path("{group}/jobs/{id}")
    @RolesAllowed("reader")
    public CompletionStage<Response> get(String group, String id, RoutingContext http) {
        return ok(new GroupRequest(service, http, group).group.job(id));
    }

    @PATCH
    @Path("{group}/jobs/{id}")
    @RolesAllowed("submitter")
    public CompletionStage<Response> patch(String group, String id, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return ok(request.withBody(body -> request.group.patch(request.caller(), id, body)));
    }

    @POST
    @Path("{group}/jobs/{id}/finish")
    @RolesAllowed("submitter")
    public CompletionStage<Response> finish(String group, String id, RoutingContext http) {
        var request = new GroupRequest(service, http, group, "run");
        return ok(request.group.finish(request.caller(), id, request.query.number("run")));
    }

    @POST
    @Path("{group}/jobs/{id}/cancel")
    @RolesAllowed("submitter")
    public CompletionStage<Response> cancel(String group, String id, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return ok(request.group.cancel(request.caller(), id));
    }

    @POST
    @Path("{group}/jobs/{id}/stopped")
    @RolesAllowed("submitter")
    public CompletionStage<Response> stopped(String group, String id, RoutingContext http) {
        var request = new GroupRequest(service, http, group, "run");
        return ok(request.group.stopped(request.caller(), id, request.query.number("run")));
    }

    @POST
    @Path("{group}/jobs/{id}/shrunk")
    @RolesAllowed("submitter")
    public CompletionStage<Response> shrunk(String group, String id, RoutingContext http) {
        var request = new GroupRequest(service, http, group, "replicas");
        return ok(request.group.shrunk(request.caller(), id, request.query.number("replicas")));
    }

    private static JobFilter filter(Query query) {
        String kind = query.text("kind");
        return new JobFilter(
                query.all("state").stream()
                        .flatMap(states -> Stream.of(states.split(",")))
                        .map(state -> Query.oneOf("state", state, JobStage.values(), JobStage::word))
                        .collect(Collectors.toSet()),
                query.text("tenant"),
                kind == null ? null : Query.oneOf("kind", kind, Kind.values(), Kind::word),
                query.text("node"),
                query.all("tag"));
    }
}

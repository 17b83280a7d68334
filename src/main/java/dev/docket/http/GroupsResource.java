package dev.docket.http;

import static dev.docket.http.GroupRequest.createdOrOk;
import static dev.docket.http.GroupRequest.noContent;
import static dev.docket.http.GroupRequest.ok;

import dev.docket.group.LogPage;
import io.smallrye.common.annotation.Blocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Resource groups, their nodes and their logs. No thread waits for a group here. */
@Path("/v1/groups")
public class GroupsResource {
    private final Service service;
    private final EventStreams streams = new EventStreams();

    GroupsResource(Service service) {
        this.service = service;
    }

    @GET
    @Blocking
    @RolesAllowed("reader")
    public CompletionStage<Response> list() {
        return ok(CompletableFuture.completedFuture(service.groups().list()));
    }

    @PUT
    @Path("{group}")
    @RolesAllowed("admin")
    public CompletionStage<Response> put(String group, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return createdOrOk(request.withBody(request.group::put));
    }

    @GET
    @Path("{group}")
    @RolesAllowed("reader")
    public CompletionStage<Response> get(String group, RoutingContext http) {
        return ok(new GroupRequest(service, http, group).group.get());
    }

    @DELETE
    @Path("{group}")
    @RolesAllowed("admin")
    public CompletionStage<Response> delete(String group, RoutingContext http) {
        var request = new GroupRequest(service, http, group, "force");
        return noContent(request.group.delete(request.query.flag("force")));
    }

    @GET
    @Path("{group}/nodes")
    @RolesAllowed("reader")
    public CompletionStage<Response> nodes(String group, RoutingContext http) {
        return ok(new GroupRequest(service, http, group).group.nodes());
    }

    @PUT
    @Path("{group}/nodes/{name}")
    @RolesAllowed("admin")
    public CompletionStage<Response> putNode(String group, String name, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return createdOrOk(request.withBody(body -> request.group.putNode(name, body)));
    }

    @PATCH
    @Path("{group}/nodes/{name}")
    @RolesAllowed("admin")
    public CompletionStage<Response> patchNode(String group, String name, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return createdOrOk(request.withBody(body -> request.group.patchNode(name, body)));
    }

    @GET
    @Path("{group}/nodes/{name}")
    @RolesAllowed("reader")
    public CompletionStage<Response> node(String group, String name, RoutingContext http) {
        return ok(new GroupRequest(service, http, group).group.node(name));
    }

    @DELETE
    @Path("{group}/nodes/{name}")
    @RolesAllowed("admin")
    public CompletionStage<Response> deleteNode(String group, String name, RoutingContext http) {
        return noContent(new GroupRequest(service, http, group).group.deleteNode(name));
    }

    @GET
    @Path("{group}/decisions")
    @RolesAllowed("reader")
    public CompletionStage<Response> decisions(String group, RoutingContext http) {
        var request = new GroupRequest(service, http, group, "after", "limit", "job");
        Query query = request.query;
        return ok(request.group
                .log(query.after(), query.text("job"), query.limit())
                .thenApply(LogPage::toJson));
    }

    @GET
    @Path("{group}/events")
    @RolesAllowed("reader")
    public CompletionStage<Void> events(String group, RoutingContext http) {
        var request = new GroupRequest(service, http, group, "after");
        String resume = http.request().getHeader("Last-Event-ID");
        long after = resume == null || resume.isBlank()
                ? request.query.after()
                : Query.number("Last-Event-ID", resume.strip());
        return streams.follow(request.group, after, http);
    }
}

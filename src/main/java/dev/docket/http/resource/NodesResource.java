package dev.docket.http.resource;

import static dev.docket.http.request.GroupRequests.createdOrOk;

import dev.docket.api.GroupNode;
import dev.docket.api.NodeBody;
import dev.docket.format.GroupBodies;
import dev.docket.format.NodeLists;
import dev.docket.group.calls.NodeCalls;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Audience;
import dev.docket.http.request.GroupRequests;
import dev.docket.http.request.LargeBodies;
import dev.docket.http.request.Operation;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestResponse;

/** The nodes of a resource group. */
@Path("/v1/groups")
@RolesAllowed("reader")
@TenantScoped
public class NodesResource {

    private final GroupRequests groups;

    NodesResource(GroupRequests groups) {
        this.groups = groups;
    }

    @GET
    @Path("{group}/nodes")
    @Operation("The nodes by name, each with its jobs")
    public CompletionStage<GroupNode.Listing> listNodes(String group, RoutingContext http) {
        Audience audience = Audience.of(http);
        return groups.named(group, http)
                .nodes()
                .thenApply(all -> new GroupNode.Listing(
                        all.nodes().stream().map(audience::node).toList()));
    }

    @PUT
    @Path("{group}/nodes")
    @RolesAllowed("admin")
    @Operation(
            value = "Add or replace several nodes, all or none. The group's other nodes stay as they are.",
            body = GroupNode.Batch.class,
            responses = {"200 The nodes that were put.", "409 The group would be over a limit."})
    public GroupNode.Listing putNodes(String group, RoutingContext http) {
        NodeCalls nodes = new NodeCalls(groups.named(group, http));
        return LargeBodies.read(http, body -> nodes.put(NodeLists.batch(body))).join();
    }

    @PUT
    @Path("{group}/nodes/{name}")
    @RolesAllowed("admin")
    @Operation(
            value =
                    "Add or replace a node. A job on a device that becomes unhealthy, goes away or changes its type is queued again.",
            body = NodeBody.Fields.class,
            responses = {"200 Replaced.", "201 Added."})
    public CompletionStage<RestResponse<GroupNode>> putNode(String group, String name, RoutingContext http) {
        return createdOrOk(http, body -> groups.named(group, http).putNode(() -> GroupBodies.node(body, name)));
    }

    @PATCH
    @Path("{group}/nodes/{name}")
    @RolesAllowed("admin")
    @Operation(value = "Change a part of a node", body = GroupNode.Patch.class)
    public CompletionStage<RestResponse<GroupNode>> changeNode(String group, String name, RoutingContext http) {
        return createdOrOk(
                http, body -> groups.named(group, http).patchNode(name, node -> GroupBodies.patched(body, node)));
    }

    @GET
    @Path("{group}/nodes/{name}")
    @Operation("One node")
    public CompletionStage<GroupNode> getNode(String group, String name, RoutingContext http) {
        return groups.named(group, http).node(name).thenApply(Audience.of(http)::node);
    }

    @DELETE
    @Path("{group}/nodes/{name}")
    @RolesAllowed("admin")
    @Operation(value = "Remove a node, which puts its jobs back in the queue", responses = "204 Removed.")
    public CompletionStage<Void> deleteNode(String group, String name, RoutingContext http) {
        return groups.named(group, http).deleteNode(name).thenRun(() -> {});
    }
}

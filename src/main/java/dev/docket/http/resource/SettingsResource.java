package dev.docket.http.resource;

import static dev.docket.http.resource.GroupRequests.createdOrOk;

import dev.docket.api.Doc;
import dev.docket.api.GroupBody;
import dev.docket.format.GroupSettings;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestResponse;

/** Makes, changes and removes resource groups. */
@Path("/v1/groups")
@RolesAllowed("admin")
public class SettingsResource {
    record DeleteQuery(
            @Doc(value = "Remove the group though it has jobs.", schema = "default: false")
            boolean force) {}

    private final GroupRequests groups;

    SettingsResource(GroupRequests groups) {
        this.groups = groups;
    }

    @PUT
    @Path("{group}")
    @Operation(
            value = "Create a group, or replace its settings",
            body = GroupBody.Settings.class,
            responses = {
                "200 Replaced.",
                "201 Created.",
                "409 The other vendor's scale would invert its jobs' priorities, or the quotas would reject jobs that it has.",
                "422 The policy does not suit the rules in force."
            })
    public CompletionStage<RestResponse<GroupBody>> putGroup(String group, RoutingContext http) {
        return createdOrOk(http, body -> groups.named(group, http).put(before -> GroupSettings.read(body, before)));
    }

    @DELETE
    @Path("{group}")
    @Operation(
            value = "Remove a group with its jobs and log",
            query = DeleteQuery.class,
            responses = {"204 Removed.", "409 It has jobs that have not ended, which needs `force`."})
    public CompletionStage<Void> deleteGroup(String group, RoutingContext http) {
        return groups.named(group)
                .delete(Query.read(http, DeleteQuery.class).force())
                .thenRun(() -> {});
    }
}

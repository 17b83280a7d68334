package dev.docket.http.resource;

import static dev.docket.http.request.GroupRequests.createdOrOk;

import dev.docket.api.Doc;
import dev.docket.api.GroupBody;
import dev.docket.group.calls.SettingsCalls;
import dev.docket.http.request.GroupRequests;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Makes, changes and removes resource groups. */
@Path("/v1/groups")
@RolesAllowed("admin")
public class SettingsResource {
    record DeleteQuery(
            @Doc(value = "Remove the group though it has jobs.", schema = "default: false")
            boolean force) {}

    public record ChangeQuery(
            @Doc("The `policyHash` that the group must still have, or `none` if the group must be new.") @Nullable String ifPolicy) {}

    private static final String CONFLICT =
            "409 The policy is not that of `ifPolicy`, the other vendor's scale would invert its jobs' priorities, or the quotas would reject jobs that it has.";
    private static final String UNSUITED = "422 The policy does not suit the rules in force.";

    private final GroupRequests groups;

    SettingsResource(GroupRequests groups) {
        this.groups = groups;
    }

    @PUT
    @Path("{group}")
    @Operation(
            value = "Create a group, or replace its settings",
            body = GroupBody.Settings.class,
            query = ChangeQuery.class,
            responses = {"200 Replaced.", "201 Created.", CONFLICT, UNSUITED})
    public CompletionStage<RestResponse<GroupBody>> putGroup(String group, RoutingContext http) {
        return createdOrOk(http, settingsOf(group, http)::put);
    }

    @PATCH
    @Path("{group}")
    @Operation(
            value = "Change a part of a group's policy or other settings",
            body = GroupBody.Patch.class,
            query = ChangeQuery.class,
            responses = {CONFLICT, UNSUITED})
    public CompletionStage<RestResponse<GroupBody>> changeGroup(String group, RoutingContext http) {
        return createdOrOk(http, settingsOf(group, http)::patch);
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

    private SettingsCalls settingsOf(String group, RoutingContext http) {
        return new SettingsCalls(
                group, groups.named(group), Query.read(http, ChangeQuery.class).ifPolicy());
    }
}

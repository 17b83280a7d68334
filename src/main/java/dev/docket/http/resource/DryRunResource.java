package dev.docket.http.resource;

import dev.docket.api.DryRunBody;
import dev.docket.api.GroupBody;
import dev.docket.document.Input;
import dev.docket.group.Groups;
import dev.docket.group.calls.WhatIfRound;
import dev.docket.http.access.Callers;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.GroupCopies;
import dev.docket.http.request.LargeBodies;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;

/** The API's dry run. */
@Path("/v1/groups")
@RolesAllowed("reader")
@TenantScoped
public class DryRunResource {
    private final Groups groups;
    private final GroupCopies copies;

    DryRunResource(Groups groups, GroupCopies copies) {
        this.groups = groups;
        this.copies = copies;
    }

    @POST
    @Path("{group}/dry-run")
    @Operation(
            value =
                    "Decide a round with one more job, another policy or other nodes, and change nothing. A warning says if the job or the policy would be refused.",
            body = GroupBody.DryRun.class)
    public DryRunBody dryRun(String group, RoutingContext http) {
        Query.requireOnly(http, List.of());
        Input body = LargeBodies.of(http);
        return copies.answer(
                () -> groups.rehearsalOn(group, Callers.grantOf(http)),
                rehearsal -> LargeBodies.locatingMistakes(body, read -> WhatIfRound.of(rehearsal, read))
                        .decide());
    }
}

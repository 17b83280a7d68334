package dev.docket.http.console;

import dev.docket.api.console.OverviewBody;
import dev.docket.http.access.Access;
import dev.docket.http.access.Callers;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Audience;
import dev.docket.http.request.GroupCopies;
import dev.docket.http.request.GroupRequests;
import dev.docket.http.request.Operation;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Grant;
import dev.docket.model.Overview;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jspecify.annotations.Nullable;

/** What only the console asks for. These routes change with it, and are no part of the API. */
@Path("/console/data")
@RolesAllowed("reader")
@TenantScoped
public class ConsoleResource {
    /** An open server takes every caller for an admin. */
    public record Caller(
            boolean open,
            String name,
            String role,
            @Nullable String tenant,
            boolean readsOnlyItsTenant) {}

    private final Access access;

    private final GroupRequests groups;
    private final GroupCopies copies;

    ConsoleResource(Access access, GroupRequests groups, GroupCopies copies) {
        this.access = access;

        this.groups = groups;
        this.copies = copies;
    }

    @GET
    @Path("caller")
    @Operation("Who is calling")
    public Caller caller(RoutingContext http) {
        Grant grant = Callers.grantOf(http);
        return new Caller(
                access.isOpen(), grant.name(), grant.role().word(), grant.tenant(), grant.readsOnlyItsTenant());
    }

    @GET
    @Path("groups/{group}")
    @Operation("A group at a glance")
    public OverviewBody overview(String group, RoutingContext http) {
        return copies.answer(
                groups.named(group, http)::copy,
                copy -> Audience.of(http)
                        .overview(OverviewBody.of(
                                overviewOf(copy.snapshot(), copy.scheduler()),
                                copy.snapshot().policy())));
    }

    /** The group's status tells of failing rules. Its operators must still see it, and reach the job that is to blame. */
    static Overview overviewOf(Snapshot snapshot, Scheduler scheduler) {
        try {
            return scheduler.overview(snapshot);
        } catch (BadRules | BadInput fault) {
            return Overview.withoutRules(snapshot, scheduler.rulebook().revision());
        }
    }
}

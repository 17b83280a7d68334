package dev.docket.http.resource;

import static dev.docket.http.resource.GroupRequests.createdOrOk;
import static dev.docket.http.resource.GroupRequests.withBody;

import dev.docket.api.Doc;
import dev.docket.api.GroupJob;
import dev.docket.api.JobBody;
import dev.docket.format.GroupBodies;
import dev.docket.http.access.Callers;
import dev.docket.http.intake.TenantScoped;
import dev.docket.model.Grant;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Submits and changes the jobs of a resource group. */
@Path("/v1/groups")
@RolesAllowed("submitter")
@TenantScoped
public class JobsResource {

    record RunQuery(
            @Doc("The run that is meant, so that a late report cannot count for a later one.") @Nullable Long run) {}

    record ShrunkQuery(
            @Doc("How many the job still runs, so that a late repeat cannot confirm a further shrink.") @Nullable Long replicas) {}

    private final GroupRequests groups;

    JobsResource(GroupRequests groups) {
        this.groups = groups;
    }

    @POST
    @Path("{group}/jobs")
    @Operation(
            value =
                    "Submit a job. Only an admin may give `submittedAt`, `queuedAt`, `running`, `history`, protected tags or another `user`.",
            body = JobBody.class,
            responses = {
                "200 The same job was submitted before.",
                "201 Kept and decided. Its `state` may be `rejected`.",
                "409 Another job has its id, its `running` room is taken, or the group is full."
            })
    public CompletionStage<RestResponse<GroupJob>> submitJob(String group, RoutingContext http) {
        Grant caller = Callers.grantOf(http);
        return createdOrOk(http, body -> groups.named(group, http).submit(caller, its -> GroupBodies.job(body, its)));
    }

    @PATCH
    @Path("{group}/jobs/{id}")
    @Operation(
            value = "Change a job's priority or tags",
            body = GroupJob.Patch.class,
            responses = {"409 It has ended.", "422 The rules would reject it."})
    public CompletionStage<GroupJob> changeJob(String group, String id, RoutingContext http) {
        Grant caller = Callers.grantOf(http);
        return withBody(
                http, body -> groups.named(group, http).patch(caller, id, job -> GroupBodies.patched(body, job)));
    }

    @POST
    @Path("{group}/jobs/{id}/finish")
    @Operation(
            value = "Report that a job has ended by itself",
            body = GroupJob.Report.class,
            bodyIsOptional = true,
            query = RunQuery.class,
            responses = "409 It has never started, is at another run, or has ended otherwise.")
    public CompletionStage<GroupJob> finishJob(String group, String id, RoutingContext http) {
        Grant caller = Callers.grantOf(http);
        Long run = Query.read(http, RunQuery.class).run();
        return GroupRequests.withReport(http, report -> groups.named(group).finish(caller, id, run, report));
    }

    @POST
    @Path("{group}/jobs/{id}/cancel")
    @Operation(value = "End a job, running or not", responses = "409 It has ended otherwise.")
    public CompletionStage<GroupJob> cancelJob(String group, String id, RoutingContext http) {
        return groups.named(group, http).cancel(Callers.grantOf(http), id);
    }

    @POST
    @Path("{group}/jobs/{id}/stopped")
    @Operation(
            value = "Report that a job has stopped as it was told to. Does nothing unless the job is stopping.",
            query = RunQuery.class)
    public CompletionStage<GroupJob> confirmStop(String group, String id, RoutingContext http) {
        return groups.named(group)
                .stopped(
                        Callers.grantOf(http),
                        id,
                        Query.read(http, RunQuery.class).run());
    }

    @POST
    @Path("{group}/jobs/{id}/shrunk")
    @Operation(
            value =
                    "Report that the replicas taken from an elastic job have stopped. Does nothing unless some are stopping.",
            query = ShrunkQuery.class)
    public CompletionStage<GroupJob> confirmShrink(String group, String id, RoutingContext http) {
        return groups.named(group)
                .shrunk(
                        Callers.grantOf(http),
                        id,
                        Query.read(http, ShrunkQuery.class).replicas());
    }
}

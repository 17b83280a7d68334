package dev.docket.http.resource;

import static dev.docket.http.resource.GroupRequests.createdOrOk;
import static dev.docket.http.resource.GroupRequests.withBody;

import dev.docket.api.Doc;
import dev.docket.api.GroupJob;
import dev.docket.api.JobBody;
import dev.docket.document.Input;
import dev.docket.format.GroupBodies;
import dev.docket.group.state.GroupLimits;
import dev.docket.http.access.Callers;
import dev.docket.http.intake.RequestBody;
import dev.docket.http.intake.TenantScoped;
import dev.docket.model.Grant;
import io.smallrye.common.annotation.Blocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Submits and changes the jobs of a resource group. */
@Path("/v1/groups")
@RolesAllowed("submitter")
@TenantScoped
public class JobsResource {

    record RunQuery(
            @Doc("The run that is meant, so that a late report cannot count for a later one.") @Nullable Long run) {}

    record ExitedQuery(
            @Doc(value = "The `run` of the `start` entry.", schema = "minimum: 1")
            Long run) {}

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
    @Path("{group}/jobs/{id}/exited")
    @Blocking
    @Operation(
            value =
                    "Report that the process of one run has exited, for whatever reason. If the job is still in that run, it ends. If it was told to stop, this confirms the stop. Otherwise nothing changes, so an evicted job is never lost.",
            body = GroupJob.Report.class,
            bodyIsOptional = true,
            query = ExitedQuery.class,
            responses = "409 The job has had no such run.")
    public CompletionStage<GroupJob> reportExit(String group, String id, RoutingContext http) {
        Long run = Query.read(http, ExitedQuery.class).run();
        if (run == null) {
            throw Query.bad("run is required: add ?run=N, with the run of the start entry");
        }
        return groups.named(group).exited(Callers.grantOf(http), id, run, reportOf(http));
    }

    @POST
    @Path("{group}/jobs/{id}/finish")
    @Blocking
    @Operation(
            value =
                    "End a job that has done its work or has failed. This also ends a job that was evicted from the run, which then never runs again. To report that a process has exited, call `exited`.",
            body = GroupJob.Report.class,
            bodyIsOptional = true,
            query = RunQuery.class,
            responses = "409 It has never started, is at another run, or has ended otherwise.")
    public CompletionStage<GroupJob> finishJob(String group, String id, RoutingContext http) {
        Grant caller = Callers.grantOf(http);
        Long run = Query.read(http, RunQuery.class).run();
        GroupBodies.Report report = reportOf(http);
        return groups.named(group).finish(caller, id, run, () -> report);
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

    /** A report may be of any size, so the group's calls do not wait while it is read. Only a large one waits for a turn. */
    private static GroupBodies.Report reportOf(RoutingContext http) {
        RequestBody body = RequestBody.of(http);
        Function<byte[], GroupBodies.Report> reader = bytes -> GroupBodies.report(new Input("body", bytes));
        byte[] bytes = body.bytes();
        return bytes.length > GroupLimits.BODY_BYTES ? body.process(reader) : reader.apply(bytes);
    }
}

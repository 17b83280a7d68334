package dev.docket.http.resource;

import static dev.docket.http.request.GroupRequests.withBody;

import dev.docket.api.Doc;
import dev.docket.api.GroupJob;
import dev.docket.api.JobBody;
import dev.docket.document.Input;
import dev.docket.format.GroupBodies;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.calls.JobControls;
import dev.docket.group.calls.SubmissionCalls;
import dev.docket.group.state.GroupLimits;
import dev.docket.group.state.IdempotencyKey;
import dev.docket.http.access.Callers;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.LostLineBreaks;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.intake.RequestBody;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.GroupRequests;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import dev.docket.model.Grant;
import io.smallrye.common.annotation.Blocking;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Submits and changes the jobs of a resource group. */
@Path("/v1/groups")
@RolesAllowed("submitter")
@TenantScoped
public class JobsResource {

    private static final String KEY_HEADER = "Idempotency-Key";
    private static final String KEY_OUTLASTS_JOB = "410 The key has submitted a job that is no longer kept.";

    record SubmitQuery(
            @Doc("Submits every job as if it had `onHold: true`.") @Nullable Boolean hold) {}

    record RunQuery(
            @Doc("The run that is meant, so that a late report cannot count for a later one.") @Nullable Long run) {}

    record RequeueQuery(
            @Doc("The job's `runs`. With it, a repeat does nothing once the job has started again.") @Nullable Long run) {}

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
                    "Submit a job. The server makes an `id` if the job has none. Only an admin may give `submittedAt`, `queuedAt`, `running`, `history`, protected tags or another `user`. A list of jobs is taken and answered as by `submitJobs`.",
            body = JobBody.class,
            query = SubmitQuery.class,
            answer = GroupJob.class,
            responses = {
                "200 The same job was submitted before.",
                "201 Kept and decided. Its `state` may be `rejected`.",
                "409 Another job has its id, the key came with another body, its `running` room is taken, or the group is full.",
                KEY_OUTLASTS_JOB
            })
    public CompletionStage<RestResponse<Record>> submitJob(
            String group, @HeaderParam(KEY_HEADER) @Nullable String idempotencyKey, RoutingContext http) {
        Grant caller = Callers.grantOf(http);
        return withJobs(http, body -> submissions(group, http).submit(caller, keyOf(http, idempotencyKey), body));
    }

    /** A route of its own, so that a generated client has one type of answer for each call. */
    @POST
    @Path("{group}/job-lists")
    @Operation(
            value = "Submit a list of jobs, all or none. They share one round.",
            body = GroupJob.Submissions.class,
            query = SubmitQuery.class,
            answer = GroupJob.Listing.class,
            responses = {
                "200 All were submitted before.",
                "201 Kept and decided.",
                "409 As for one job.",
                KEY_OUTLASTS_JOB,
                "422 The rules reject some of them, so none is kept."
            })
    public CompletionStage<RestResponse<Record>> submitJobs(
            String group, @HeaderParam(KEY_HEADER) @Nullable String idempotencyKey, RoutingContext http) {
        Grant caller = Callers.grantOf(http);
        return withJobs(http, body -> submissions(group, http).submitList(caller, keyOf(http, idempotencyKey), body));
    }

    @PATCH
    @Path("{group}/jobs/{id}")
    @Operation(
            value = "Change a job's priority, tags or time limit",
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
        GroupBodies.Report report = reportOf(http);
        if (report.isUnclear()) {
            throw new HttpProblem(
                    ProblemType.BAD_REQUEST,
                    "The body has no outcome. Send {\"outcome\": \"succeeded\"} or {\"outcome\": \"failed\"}.");
        }
        return groups.named(group).exited(Callers.grantOf(http), id, run, report);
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
    @Path("{group}/jobs/{id}/hold")
    @Operation(
            value = "Keep a job from starting until it is released. A running job runs on.",
            responses = "409 It has ended.")
    public CompletionStage<GroupJob> holdJob(String group, String id, RoutingContext http) {
        return new JobControls(groups.named(group, http)).hold(Callers.grantOf(http), id);
    }

    @POST
    @Path("{group}/jobs/{id}/release")
    @Operation(
            value = "Take a job off hold. Only an admin may release an admin's hold.",
            responses = "409 It has ended on hold.")
    public CompletionStage<GroupJob> releaseJob(String group, String id, RoutingContext http) {
        return new JobControls(groups.named(group, http)).release(Callers.grantOf(http), id);
    }

    @POST
    @Path("{group}/jobs/{id}/requeue")
    @Operation(
            value =
                    "Queue a running or ended job again. A running job is first told to stop, and has the grace period.",
            query = RequeueQuery.class,
            responses = {
                "409 It has had no such run, the rules are ending it, it comes after a job that is no longer kept, or the group is full.",
                "422 The rules would reject it."
            })
    public CompletionStage<GroupJob> requeueJob(String group, String id, RoutingContext http) {
        return new JobControls(groups.named(group))
                .requeue(
                        Callers.grantOf(http),
                        id,
                        Query.read(http, RequeueQuery.class).run());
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

    private SubmissionCalls submissions(String group, RoutingContext http) {
        boolean onHold = Boolean.TRUE.equals(Query.read(http, SubmitQuery.class).hold());
        return new SubmissionCalls(groups.named(group), onHold);
    }

    /** Quarkus gives null for an empty header too, which must not pass for no key. */
    private static @Nullable IdempotencyKey keyOf(RoutingContext http, @Nullable String header) {
        return http.request().headers().contains(KEY_HEADER)
                ? IdempotencyKey.of(Callers.grantOf(http), Objects.requireNonNullElse(header, ""))
                : null;
    }

    /** The limit on the body's size depends on whether it is a list, and so is left to the call. */
    private static CompletionStage<RestResponse<Record>> withJobs(
            RoutingContext http, Function<Input, CompletableFuture<GroupCalls.Reply<Record>>> call) {
        byte[] body = RequestBody.of(http).bytes();
        LostLineBreaks.refuseComment(body);
        return GroupRequests.locatingMistakes(body, call)
                .thenApply(reply -> RestResponse.status(
                        reply.created() ? RestResponse.Status.CREATED : RestResponse.Status.OK, reply.value()));
    }

    /** A report may be of any size, so the group's calls do not wait while it is read. Only a large one waits for a turn. */
    private static GroupBodies.Report reportOf(RoutingContext http) {
        RequestBody body = RequestBody.of(http);
        Function<byte[], GroupBodies.Report> reader = bytes -> GroupBodies.report(new Input("body", bytes));
        byte[] bytes = body.bytes();
        return bytes.length > GroupLimits.BODY_BYTES ? body.process(reader) : reader.apply(bytes);
    }
}

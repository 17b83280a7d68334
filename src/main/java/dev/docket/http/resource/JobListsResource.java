package dev.docket.http.resource;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.api.Doc;
import dev.docket.api.GroupJob;
import dev.docket.api.JobStage;
import dev.docket.group.calls.JobFilter;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Audience;
import dev.docket.http.request.GroupRequests;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import dev.docket.model.Kind;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Reads the jobs of a resource group. */
@Path("/v1/groups")
@RolesAllowed("reader")
@TenantScoped
public class JobListsResource {
    record QueueQuery(
            @Nullable String tenant,
            @Nullable Kind kind,

            @Doc(value = "All of these, each `key` or `key=value`.", schema = "default: []")
            List<String> tag,

            @Doc(value = "The `next` of the page before.", schema = "default: 0")
            long after,

            @Doc(schema = Query.LIMIT) @Nullable Long limit) {
        JobFilter filter(Set<JobStage> states, @Nullable String node, Audience audience) {
            return new JobFilter(states, audience.tenantFilter(tenant), kind, node, tag);
        }
    }

    record JobsQuery(
            @Doc(value = "Any of these.", schema = "default: []")
            Set<JobStage> state,

            @Nullable String node,
            @JsonUnwrapped QueueQuery page) {}

    private final GroupRequests groups;

    JobListsResource(GroupRequests groups) {
        this.groups = groups;
    }

    @GET
    @Path("{group}/jobs")
    @Operation(value = "The jobs in order of submission, ended ones included", query = JobsQuery.class)
    public CompletionStage<GroupJob.Page> listJobs(String group, RoutingContext http) {
        JobsQuery query = Query.read(http, JobsQuery.class);
        QueueQuery page = query.page();
        return groups.named(group)
                .jobs(
                        page.filter(query.state(), query.node(), Audience.of(http)),
                        page.after(),
                        Query.pageSize(page.limit()));
    }

    @GET
    @Path("{group}/queue")
    @Operation(
            value = "The waiting jobs, in queue order. Here `after` counts places in the queue.",
            query = QueueQuery.class)
    public CompletionStage<GroupJob.QueuePage> getQueue(String group, RoutingContext http) {
        QueueQuery page = Query.read(http, QueueQuery.class);
        return groups.named(group)
                .queue(page.filter(Set.of(), null, Audience.of(http)), page.after(), Query.pageSize(page.limit()));
    }

    @GET
    @Path("{group}/jobs/{id}")
    @Operation("One job")
    public CompletionStage<GroupJob> getJob(String group, String id, RoutingContext http) {
        Audience audience = Audience.of(http);
        return groups.named(group, http).job(groups.presentJob(group, id, audience), audience::sees);
    }
}

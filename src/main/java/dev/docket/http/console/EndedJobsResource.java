package dev.docket.http.console;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.api.Doc;
import dev.docket.api.console.EndedJobsPage;
import dev.docket.group.Groups;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Audience;
import dev.docket.http.request.GroupCopies;
import dev.docket.http.request.JobSearchQuery;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import dev.docket.store.JobSearch;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The ended jobs, as the console's table lists them. The routes change with the console, and are no part of the API. */
@Path("/console/data")
@RolesAllowed("reader")
@TenantScoped
public class EndedJobsResource {
    record EndedQuery(
            @JsonUnwrapped JobSearchQuery jobs,

            @Doc("Only the jobs that had ended by this time.") @Nullable Instant by) {
        Instant latest() {
            return Objects.requireNonNullElse(by, END_OF_TIME);
        }
    }

    record PageQuery(
            @JsonUnwrapped EndedQuery ended,
            @Doc(schema = "default: 0") long skip,
            @Doc(schema = Query.LIMIT) @Nullable Long limit) {}

    private static final Instant END_OF_TIME = Instant.ofEpochMilli(Long.MAX_VALUE);

    private final Groups groups;
    private final GroupCopies copies;

    EndedJobsResource(Groups groups, GroupCopies copies) {
        this.groups = groups;
        this.copies = copies;
    }

    @GET
    @Path("groups/{group}/ended")
    @Operation(value = "A page of the ended jobs, the last to end first", query = PageQuery.class)
    public EndedJobsPage endedJobs(String group, RoutingContext http) {
        PageQuery query = Query.read(http, PageQuery.class);
        JobSearch search = query.ended().jobs().read(Audience.of(http));
        int limit = Query.pageSize(query.limit());
        return copies.answer(
                () -> groups.endedJobsOf(group).page(search, query.ended().latest(), query.skip(), limit));
    }

    @GET
    @Path("groups/{group}/ended-counts")
    @Operation(value = "How many jobs have ended in each way", query = EndedQuery.class)
    public EndedJobsPage.Counts endedCounts(String group, RoutingContext http) {
        EndedQuery query = Query.read(http, EndedQuery.class);
        JobSearch search = query.jobs().read(Audience.of(http));
        return copies.answer(() -> groups.endedJobsOf(group).counts(search, query.latest()));
    }
}

package dev.docket.http.resource;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.api.Doc;
import dev.docket.api.GroupBody;
import dev.docket.api.GroupDecision;
import dev.docket.api.LogPage;
import dev.docket.group.Groups;
import dev.docket.group.calls.LogFilter;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Audience;
import dev.docket.http.request.GroupRequests;
import dev.docket.http.request.JobSearchQuery;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Resource groups and their logs. No thread waits for a group here. */
@Path("/v1/groups")
@RolesAllowed("reader")
@TenantScoped
public class GroupsResource {
    static final String AFTER_SEQ = "A `seq`. With 0, the log begins at the oldest entry that is kept.";
    private static final String GONE = "410 Entries after that point are no longer kept.";

    record LogQuery(
            @Doc(value = AFTER_SEQ, schema = "default: 0") long after,
            @Doc(schema = Query.LIMIT) @Nullable Long limit,

            @Doc("Only entries with a lower `seq`. With the order newest, pass `next` here.") @Nullable Long before,

            @Doc(value = "Which entries come first.", schema = "default: oldest")
            LogFilter.@Nullable Order order,

            @JsonUnwrapped JobSearchQuery jobs,

            @Doc(value = "Any of these.", schema = "default: []")
            List<String> action,

            @Doc("From this time on.") @Nullable Instant since,
            @Doc("Before this time.") @Nullable Instant until) {
        LogFilter filter(Audience audience) {
            return new LogFilter(
                    jobs.read(audience),
                    Query.words("action", action, GroupDecision.ALL_ACTIONS),
                    since,
                    until,
                    before,
                    Objects.requireNonNullElse(order, LogFilter.Order.OLDEST));
        }
    }

    record EventsQuery(
            @Doc(value = AFTER_SEQ, schema = "default: 0") long after) {}

    private final Groups all;
    private final GroupRequests groups;
    private final EventStreams streams = new EventStreams();

    GroupsResource(Groups all, GroupRequests groups) {
        this.all = all;
        this.groups = groups;
    }

    @GET
    @Operation("The resource groups, by name")
    public GroupBody.Listing listGroups() {
        return new GroupBody.Listing(
                all.names().stream().map(GroupBody.Name::new).toList());
    }

    @GET
    @Path("{group}")
    @Operation("The settings, counts and last round")
    public CompletionStage<GroupBody> getGroup(String group, RoutingContext http) {
        return groups.named(group, http).get().thenApply(Audience.of(http)::group);
    }

    @GET
    @Path("{group}/decisions")
    @Operation(
            value = "A page of the log, in the order in which to carry it out",
            query = LogQuery.class,
            responses = GONE)
    public CompletionStage<LogPage> readLog(String group, RoutingContext http) {
        LogQuery query = Query.read(http, LogQuery.class);
        return groups.named(group).log(query.after(), query.filter(Audience.of(http)), Query.pageSize(query.limit()));
    }

    @GET
    @Path("{group}/events")
    @Operation(
            value = "The log as server-sent events. Each event's data is a LogEntry, and its id is the entry's `seq`.",
            query = EventsQuery.class,
            responses = GONE)
    public CompletionStage<Void> followLog(
            String group, @HeaderParam("Last-Event-ID") @Nullable String lastEventId, RoutingContext http) {
        long after = Query.read(http, EventsQuery.class).after();
        if (lastEventId != null && !lastEventId.isBlank()) {
            after = Query.number("Last-Event-ID", lastEventId.strip());
        }
        return streams.follow(groups.named(group), after, http);
    }
}

package dev.docket.http.console;

import dev.docket.api.LeftOut;
import dev.docket.api.console.OverviewBody;
import dev.docket.api.console.PastBody;
import dev.docket.api.console.TrendsBody;
import dev.docket.document.Durations;
import dev.docket.group.GroupTrends;
import dev.docket.group.PastRounds;
import dev.docket.group.StoredHistory;
import dev.docket.group.StoredHistory.Moment;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Audience;
import dev.docket.http.request.GroupCopies;
import dev.docket.http.request.GroupRequests;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import dev.docket.http.resource.WhatIfResource;
import dev.docket.live.LiveRules;
import dev.docket.live.gate.Refused;
import dev.docket.live.revision.NoSuchRevision;
import dev.docket.model.Dimension;
import dev.docket.model.Overview;
import dev.docket.model.Printable;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A group's past, for the console. It is read from the stored history, so the group's rounds never wait for it. */
@Path("/console/data")
@RolesAllowed("reader")
@TenantScoped
public class PastResource {
    /** {@code span} is a duration that ends at {@code until}, or now. */
    record TrendsQuery(
            @Nullable String span,
            @Nullable Instant until,
            @Nullable String resource,
            @Nullable String tenant) {}

    private static final Duration USUAL_SPAN = Duration.ofDays(1);

    private final GroupRequests groups;
    private final GroupCopies copies;
    private final LiveRules rules;
    private final GroupTrends trends = new GroupTrends();

    PastResource(GroupRequests groups, GroupCopies copies, LiveRules rules) {
        this.groups = groups;
        this.copies = copies;
        this.rules = rules;
    }

    @GET
    @Path("groups/{group}/trends")
    @Operation(value = "Allocation, waits and each team's use over time", query = TrendsQuery.class)
    public TrendsBody trends(String group, RoutingContext http) {
        TrendsQuery query = Query.read(http, TrendsQuery.class);

        var request = new GroupTrends.Request(
                query.span() == null ? USUAL_SPAN : Query.parsed("span", query.span(), Durations::interval),
                query.until(),
                LeftOut.ifNull(query.resource(), PastResource::resource),
                Audience.of(http).tenantFilter(query.tenant()));
        return copies.answer(() -> trends.of(groups.historyOf(group), request, rules.scheduler()));
    }

    @GET
    @Path("groups/{group}/past")
    @Operation(
            value = "A group at a glance, before the round that logged an entry or at a time",
            query = WhatIfResource.When.class)
    public PastBody past(String group, RoutingContext http) {
        WhatIfResource.When when = Query.read(http, WhatIfResource.When.class);
        if (when.isNow()) {
            throw Query.bad("Give either seq or at");
        }
        return copies.answer(() -> {
            StoredHistory history = groups.historyOf(group);
            Moment then = when.in(history);
            Snapshot snapshot = then.snapshot();
            Optional<Scheduler> itsRules = rulesOf(then.revision());
            Overview overview = ConsoleResource.overviewOf(
                    snapshot, itsRules.orElseGet(rules::scheduler).settingJobsAside());
            var rounds = new PastRounds(history);
            Long seq = when.seq();
            return new PastBody(
                    seq != null,
                    itsRules.isPresent(),
                    seq != null ? rounds.around(seq) : rounds.around(snapshot.now()),
                    Audience.of(http).overview(OverviewBody.of(overview, snapshot.policy())));
        });
    }

    private Optional<Scheduler> rulesOf(String revision) {
        try {
            return Optional.of(rules.schedulerOf(revision));
        } catch (NoSuchRevision | Refused lost) {
            return Optional.empty();
        }
    }

    private static Dimension resource(String word) {
        Dimension resource = Dimension.named(word);
        if (resource.counter() != null) {
            throw Query.bad(
                    "resource is devices, a device type, cpu or memory, and not the counter " + Printable.quoted(word));
        }
        return resource;
    }
}

package dev.docket.http.resource;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.api.Doc;
import dev.docket.api.ExplanationBody;
import dev.docket.api.GroupBody;
import dev.docket.api.HistoryPage;
import dev.docket.api.LeftOut;
import dev.docket.api.QuotaUseBody;
import dev.docket.api.SnapshotBody;
import dev.docket.api.console.OverviewBody;
import dev.docket.document.Durations;
import dev.docket.group.StoredHistory;
import dev.docket.group.StoredHistory.Moment;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Audience;
import dev.docket.http.request.GroupCopies;
import dev.docket.http.request.GroupRequests;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import dev.docket.live.LiveRules;
import dev.docket.model.Printable;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is worked out from a copy of a resource group or from its history, while the group goes on. */
@Path("/v1/groups")
@RolesAllowed("reader")
public class WhatIfResource {
    private static final String GONE = "410 The history does not go back that far.";

    public record When(
            @Doc("The round that logged this entry, as it found the group.") @Nullable Long seq,

            @Doc("The group at this time. Default, without either: now.") @Nullable Instant at) {
        public boolean isNow() {
            return seq == null && at == null;
        }

        public Moment in(StoredHistory history) {
            if (seq != null && at != null) {
                throw Query.bad("Give either seq or at, not both");
            }
            return seq != null ? history.atEntry(seq) : history.atTime(Objects.requireNonNull(at));
        }
    }

    record ExplanationQuery(
            @JsonUnwrapped When when,

            @Doc("The rules to explain by: `live`, or a revision that is kept. Default: those in force at that time.")
            @Nullable String revision) {}

    record HistoryQuery(
            @Doc("How far back, as in 7d. Default: all that is kept.") @Nullable String since,

            @Doc("The `next` of the page before.") @Nullable Long after) {}

    private final GroupRequests groups;
    private final GroupCopies copies;
    private final LiveRules rules;

    WhatIfResource(GroupRequests groups, GroupCopies copies, LiveRules rules) {
        this.groups = groups;
        this.copies = copies;
        this.rules = rules;
    }

    @GET
    @Path("{group}/snapshot")
    @Operation(
            value =
                    "The group as a snapshot, which /v1/decisions takes. The header Docket-Revision names the rules in force then.",
            query = When.class,
            responses = GONE)
    public SnapshotBody exportSnapshot(String group, RoutingContext http) {
        When when = Query.read(http, When.class);
        Function<Moment, SnapshotBody> export = moment -> {
            http.response().putHeader(SnapshotBody.REVISION_HEADER, moment.revision());
            return SnapshotBody.of(moment.snapshot(), moment.policy());
        };
        return when.isNow()
                ? copies.answer(
                        groups.named(group)::copy,
                        copy -> export.apply(new Moment(
                                copy.snapshot(),
                                copy.policy(),
                                copy.scheduler().rulebook().revision())))
                : copies.answer(() -> export.apply(when.in(groups.historyOf(group))));
    }

    @GET
    @Path("{group}/history")
    @Operation(
            value = "A page of what a replay needs of the group's past",
            query = HistoryQuery.class,
            responses = GONE)
    public HistoryPage readHistory(String group, RoutingContext http) {
        HistoryQuery query = Query.read(http, HistoryQuery.class);
        Duration since = LeftOut.ifNull(query.since(), text -> Query.parsed("since", text, Durations::parse));
        return copies.answer(() -> groups.historyOf(group).page(since, query.after()));
    }

    @GET
    @Path("{group}/quotas")
    @TenantScoped
    @Operation("What each quota holds")
    public GroupBody.Quotas listQuotas(String group, RoutingContext http) {
        Audience audience = Audience.of(http);
        // The rules say which quotas a tenant's jobs are in, and only the overview has asked them.
        return copies.answer(
                groups.named(group, http)::copy,
                copy -> new GroupBody.Quotas(
                        audience.isLimited()
                                ? audience.overview(OverviewBody.of(
                                                copy.scheduler().overview(copy.snapshot()),
                                                copy.snapshot().policy()))
                                        .quotas()
                                : copy.scheduler().quotas(copy.snapshot()).stream()
                                        .map(QuotaUseBody::of)
                                        .toList()));
    }

    @GET
    @Path("{group}/jobs/{id}/explanation")
    @TenantScoped
    @Operation(
            value = "Why a job fares as it does, or did at some time",
            query = ExplanationQuery.class,
            responses = GONE)
    public ExplanationBody explainJob(String group, String id, RoutingContext http) {
        ExplanationQuery query = Query.read(http, ExplanationQuery.class);
        String asked = query.revision();
        Audience audience = Audience.of(http);
        String job = query.when().isNow() ? groups.presentJob(group, id, audience) : groups.pastJob(group, id);
        BiFunction<Scheduler, Snapshot, ExplanationBody> explain = (scheduler, snapshot) ->
                ExplanationBody.of(audience.explanation(scheduler.explain(snapshot, job), snapshot));
        if (query.when().isNow()) {
            return copies.answer(
                    () -> groups.named(group).copyToExplain(job, audience::sees),
                    copy -> explain.apply(asked == null ? copy.scheduler() : rulesOf(asked), copy.snapshot()));
        }
        return copies.answer(() -> {
            Moment then = with(job, audience, query.when(), groups.historyOf(group));
            return explain.apply(rulesOf(asked == null ? then.revision() : asked), then.snapshot());
        });
    }

    private Scheduler rulesOf(String revision) {
        return (revision.equals("live") ? rules.scheduler() : rules.schedulerOf(revision)).settingJobsAside();
    }

    /** The entry with which a client has ended a job is explained by the group just before that. */
    private static Moment with(String job, Audience audience, When when, StoredHistory history) {
        Predicate<Moment> hasTheJob = moment -> moment.snapshot().jobs().stream()
                .anyMatch(each -> each.id().equals(job) && audience.sees(each.tenant()));
        return Optional.of(when.in(history))
                .filter(hasTheJob)
                .or(() -> Optional.ofNullable(when.seq())
                        .map(history::beforeEntry)
                        .filter(hasTheJob))
                .orElseThrow(() -> new HttpProblem(
                        ProblemType.NOT_FOUND,
                        "No job " + Printable.quoted(job)
                                + " was waiting or running then. The log, filtered by the job, says when it was."));
    }
}

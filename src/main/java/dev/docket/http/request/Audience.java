package dev.docket.http.request;

import dev.docket.api.GroupBody;
import dev.docket.api.GroupJob;
import dev.docket.api.GroupNode;
import dev.docket.api.LeftOut;
import dev.docket.api.LogPage;
import dev.docket.api.console.OverviewBody;
import dev.docket.http.access.Callers;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.model.Explanation;
import dev.docket.model.Grant;
import dev.docket.model.JobSpec;
import dev.docket.model.Printable;
import dev.docket.model.Snapshot;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one caller is shown of a group. Payloads go to their tenant, their user and admins. A caller who is limited to a tenant sees
 * the other tenants' jobs only as room that is taken.
 */
public final class Audience {
    private final Grant caller;

    Audience(Grant caller) {
        this.caller = caller;
    }

    public static Audience of(RoutingContext http) {
        return new Audience(Callers.grantOf(http));
    }

    /** The last step of every answer, so that no route can forget it. The caller is looked up only if the answer may have payloads. */
    static Record withOwnPayloads(Record answer, Supplier<Audience> audience) {
        if (answer instanceof GroupJob job) {
            return audience.get().withOwnPayload(job);
        } else if (answer instanceof GroupJob.Listing list) {
            return new GroupJob.Listing(audience.get().withOwnPayloads(list.jobs()));
        } else if (answer instanceof GroupJob.Page page) {
            return new GroupJob.Page(audience.get().withOwnPayloads(page.jobs()), page.next());
        } else if (answer instanceof GroupJob.QueuePage page) {
            return new GroupJob.QueuePage(audience.get().withOwnPayloads(page.jobs()), page.next(), page.total());
        }
        return answer instanceof LogPage page ? audience.get().withOwnPayloads(page) : answer;
    }

    public LogPage withOwnPayloads(LogPage page) {
        List<LogPage.Entry> entries = page.decisions().stream()
                .map(entry -> seesPayloadOf(entry.tenant(), entry.user()) ? entry : entry.withPayloadHidden())
                .toList();
        return new LogPage(entries, page.next(), page.last());
    }

    public boolean isLimited() {
        return caller.readsOnlyItsTenant();
    }

    public boolean sees(@Nullable String tenant) {
        return !isLimited() || Objects.equals(caller.tenant(), tenant);
    }

    /** The tenant to filter by. A filter for another is refused, since an empty list would say that it has no jobs. */
    public @Nullable String tenantFilter(@Nullable String asked) {
        if (asked != null && !sees(asked)) {
            throw new HttpProblem(
                    ProblemType.FORBIDDEN,
                    "%s may read only the jobs of the tenant %s."
                            .formatted(
                                    Printable.quoted(caller.name()),
                                    Printable.quoted(String.valueOf(caller.tenant()))));
        }
        return isLimited() ? caller.tenant() : asked;
    }

    public GroupBody group(GroupBody group) {
        GroupBody.Status status = group.status();
        GroupBody.Round round = status.round();
        if (!isLimited() || round == null) {
            return group;
        }
        // A round's complaints may be about anybody's jobs.
        var brief = new GroupBody.Round(
                LeftOut.ifNull(round.failure(), failure -> "a rule fails, which an admin can see"),
                round.time(),
                round.revision(),
                List.of(),
                null);
        return new GroupBody(
                group.name(),
                group.settings(),
                new GroupBody.Status(
                        status.nodes(),
                        status.waiting(),
                        status.running(),
                        status.stopping(),
                        status.lastSeq(),
                        brief,
                        status.mirrorOf()));
    }

    public GroupNode node(GroupNode node) {
        return new GroupNode(
                node.node(),
                node.jobs().stream().filter(replica -> sees(replica.tenant())).toList());
    }

    public Explanation explanation(Explanation explanation, Snapshot snapshot) {
        Explanation.Turn turn = explanation.turn();
        if (!isLimited() || turn == null) {
            return explanation;
        }
        Set<String> own = snapshot.jobs().stream()
                .filter(job -> sees(job.tenant()))
                .map(JobSpec::id)
                .collect(Collectors.toSet());
        var narrowed = new Explanation.Turn(
                turn.ahead(),
                turn.quotas(),
                turn.lanes(),
                turn.best(),
                turn.runningJobs().stream()
                        .filter(running -> own.contains(running.job()))
                        .toList());
        return new Explanation(
                explanation.revision(),
                explanation.job(),
                explanation.decisions(),
                explanation.priority(),
                narrowed,
                explanation.wouldStart());
    }

    public OverviewBody overview(OverviewBody all) {
        return isLimited() ? TenantOverview.of(all, Objects.requireNonNull(caller.tenant())) : all;
    }

    private List<GroupJob> withOwnPayloads(List<GroupJob> jobs) {
        return jobs.stream().map(this::withOwnPayload).toList();
    }

    private GroupJob withOwnPayload(GroupJob job) {
        return seesPayloadOf(job.job().tenant(), job.job().user()) ? job : job.withPayloadHidden();
    }

    /** A caller without a tenant sees the payloads that they have submitted themselves. */
    private boolean seesPayloadOf(@Nullable String tenant, @Nullable String user) {
        return caller.role() == Grant.Role.ADMIN
                || (caller.tenant() != null
                        ? caller.tenant().equals(tenant)
                        : user != null && user.equals(caller.user()));
    }
}

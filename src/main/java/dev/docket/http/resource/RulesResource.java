package dev.docket.http.resource;

import dev.docket.api.Doc;
import dev.docket.http.access.Access;
import dev.docket.http.access.Callers;
import dev.docket.http.access.Token;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.intake.RequestBody;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import dev.docket.live.LiveRules;
import dev.docket.live.RulesStatus;
import dev.docket.live.ShadowRules;
import dev.docket.live.ShadowStatus;
import dev.docket.live.TenantView;
import dev.docket.live.gate.Refusal;
import dev.docket.live.gate.Refused;
import dev.docket.live.revision.RevisionDiff;
import dev.docket.live.revision.Revisions;
import dev.docket.live.revision.RuleIndex;
import dev.docket.live.revision.Sources;
import dev.docket.model.BadInput;
import dev.docket.model.Grant;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rules in force and their history. Nothing here takes rules: they come from the file system alone. */
@Path("/v1/rules")
@RolesAllowed("reader")
@TenantScoped
public class RulesResource {
    private static final String NOT_KEPT = "404 The revision is not kept.";
    private static final String UNEXPECTED = "400 There is a body or an unknown parameter.";
    private static final String NO_TOKEN = "401 The token is missing or wrong.";

    record DiffQuery(
            @Doc("The revision to compare with. Default: the live one.") @Nullable String from) {}

    record RollbackQuery(
            @Doc("Default: the one before the live one.") @Nullable String revision) {}

    record ShadowQuery(
            @Doc(
                    value = "How many jobs of each difference to list.",
                    schema = "minimum: 0, default: " + ShadowStatus.USUAL_JOBS)
            @Nullable Long jobs) {}

    record OverruleQuery(
            @Doc("The revision that the gate has refused.") String revision) {}

    private final LiveRules rules;
    private final ShadowRules shadow;
    private final Access access;
    private final Token adminToken;

    RulesResource(LiveRules rules, ShadowRules shadow, Access access, Token adminToken) {
        this.rules = rules;
        this.shadow = shadow;
        this.access = access;
        this.adminToken = adminToken;
    }

    @GET
    @Operation("The live revision")
    public RulesStatus rulesStatus(RoutingContext request) {
        RulesStatus status = rules.status();
        return viewOf(request).map(view -> view.of(status)).orElse(status);
    }

    @GET
    @Path("revisions")
    @Operation("The revisions that are kept")
    public Revisions listRevisions() {
        return rules.revisions();
    }

    @GET
    @Path("revisions/{revision}")
    @Operation(value = "Every file of one revision, the shipped ones included", responses = NOT_KEPT)
    public Sources revisionSources(String revision) {
        return stored(() -> rules.sources(revision));
    }

    @GET
    @Path("revisions/{revision}/rules")
    @Operation(value = "The rules of one revision, and for the live one how much each is used", responses = NOT_KEPT)
    public RuleIndex revisionRules(String revision) {
        return stored(() -> rules.index(revision));
    }

    @GET
    @Path("revisions/{revision}/diff")
    @Operation(value = "What one revision changes", query = DiffQuery.class, responses = NOT_KEPT)
    public RevisionDiff revisionDiff(String revision, RoutingContext request) {
        String from = Objects.requireNonNullElse(
                Query.read(request, DiffQuery.class).from(), rules.status().revision());
        return RevisionDiff.between(revisionSources(from), revisionSources(revision));
    }

    @GET
    @Path("shadow")
    @Operation(value = "How the shadow rules compare", query = ShadowQuery.class)
    public ShadowStatus shadowStatus(RoutingContext request) {
        // This route has always ignored parameters that it does not know.
        String jobs = request.queryParams().get("jobs");
        return viewOf(request)
                .map(view -> view.of(shadow))
                .orElseGet(shadow::status)
                .cutTo(jobs == null ? ShadowStatus.USUAL_JOBS : Query.number("jobs", jobs));
    }

    @POST
    @RolesAllowed("admin")
    @Path("reload")
    @Operation(
            value = "Load the folders now, which ends a rollback. It answers once the gate has a verdict",
            responses = {UNEXPECTED, NO_TOKEN, "422 The rules were refused; see `failure`."})
    public RulesStatus reload(RoutingContext request) {
        admit(request);
        Query.requireOnly(request, List.of());
        try {
            return rules.reload();
        } catch (Refused refused) {
            // A replay that was abandoned ends at this stage too, but leaves nothing to overrule.
            Refusal refusal = refused.refusal();
            if (refusal.stage() == Refusal.Stage.HISTORY
                    && refusal.equals(rules.status().failure())) {
                throw HttpProblem.overrulable(refusal);
            }
            throw refused;
        }
    }

    @POST
    @RolesAllowed("admin")
    @Path("rollback")
    @Operation(
            value = "Return to a kept revision until the folders hold new rules. Naming the live one changes nothing",
            query = RollbackQuery.class,
            responses = {UNEXPECTED, NO_TOKEN, NOT_KEPT, "422 The revision cannot be restored; see `failure`."})
    public RulesStatus rollBack(RoutingContext request) {
        admit(request);
        return rules.rollBack(Query.read(request, RollbackQuery.class).revision());
    }

    @POST
    @RolesAllowed("admin")
    @Path("overrule")
    @Operation(
            value = "Put in force the revision that the gate has refused",
            query = OverruleQuery.class,
            responses = {
                "400 The revision is not given, or there is a body or an unknown parameter.",
                NO_TOKEN,
                "409 The gate has not refused this revision.",
                "422 The rules were refused at another stage; see `failure`."
            })
    public RulesStatus overrule(RoutingContext request) {
        admit(request);
        if (!request.queryParams().contains("revision")) {
            throw new HttpProblem(ProblemType.BAD_REQUEST, "Name the refused revision with ?revision=.");
        }
        return rules.overrule(
                Query.read(request, OverruleQuery.class).revision(),
                Callers.grantOf(request).name());
    }

    /** Empty for a caller who may read about every tenant, as any admin may. */
    private static Optional<TenantView> viewOf(RoutingContext request) {
        Grant caller = Callers.grantOf(request);
        return Optional.ofNullable(caller.tenant())
                .filter(tenant -> caller.readsOnlyItsTenant())
                .map(TenantView::new);
    }

    /** A damaged file is no fault of the client's. */
    private static <T> T stored(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadInput damaged) {
            throw new HttpProblem(ProblemType.FAULT, String.valueOf(damaged.getMessage()));
        }
    }

    /** Ignoring a body would make a change other than the one that was meant. */
    private void admit(RoutingContext request) {
        // An open server takes everyone for an admin, but does not let them change its rules.
        if (access.isOpen()) {
            Callers.requireAdminToken(request, adminToken);
        }
        if (RequestBody.of(request).process(body -> body.length > 0)) {
            throw new HttpProblem(
                    ProblemType.BAD_REQUEST,
                    "This takes no body. Rules come from the server's folders, and a revision is named with ?revision=.");
        }
    }
}

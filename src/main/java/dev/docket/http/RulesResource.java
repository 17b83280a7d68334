package dev.docket.http;

import dev.docket.live.RevisionDiff;
import dev.docket.live.Revisions;
import dev.docket.live.RuleIndex;
import dev.docket.live.RulesStatus;
import dev.docket.live.ShadowStatus;
import dev.docket.live.Sources;
import dev.docket.model.BadInput;
import dev.docket.model.Printable;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** The rules in force and their history. Nothing here takes rules: they come from the file system alone. */
@Path("/v1/rules")
@Produces(MediaType.APPLICATION_JSON)
public class RulesResource {
    private static final String REVISION = "revision";

    private final Service service;

    RulesResource(Service service) {
        this.service = service;
    }

    @GET
    @RolesAllowed("reader")
    public RulesStatus status() {
        return service.rules().status();
    }

    @GET
    @RolesAllowed("reader")
    @Path("revisions")
    public Revisions revisions() {
        return service.rules().revisions();
    }

    @GET
    @RolesAllowed("reader")
    @Path("revisions/{revision}")
    public Sources sources(@PathParam(REVISION) String revision) {
        return stored(() -> service.rules().sources(revision));
    }

    @GET
    @RolesAllowed("reader")
    @Path("revisions/{revision}/rules")
    public RuleIndex index(@PathParam(REVISION) String revision) {
        return stored(() -> service.rules().index(revision));
    }

    @GET
    @RolesAllowed("reader")
    @Path("revisions/{revision}/diff")
    public RevisionDiff diff(@PathParam(REVISION) String revision, RoutingContext request) {
        String from = Objects.requireNonNullElse(new Query(request, "from").text("from"), status().revision());
        return RevisionDiff.between(sources(from), sources(revision));
    }

    @GET
    @RolesAllowed("reader")
    @Path("shadow")
    public ShadowStatus shadow() {
        return service.shadow().status();
    }

    @POST
    @RolesAllowed("admin")
    @Path("reload")
    public RulesStatus reload(RoutingContext request) {
        admit(request, List.of());
        return service.rules().reload();
    }

    @POST
    @RolesAllowed("admin")
    @Path("rollback")
    public RulesStatus rollBack(RoutingContext request) {
        admit(request, List.of(REVISION));
        return service.rules().rollBack(request.queryParams().get(REVISION));
    }

    /** A damaged file is no fault of the client's. */
    private static <T> T stored(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadInput damaged) {
            throw new HttpProblem(ProblemType.FAULT, String.valueOf(damaged.getMessage()));
        }
    }

    /** Ignoring a body or a misspelt parameter would make a change other than the one that was meant. */
    private void admit(RoutingContext request, List<String> parameters) {
        // An open server takes everyone for an admin, but does not let them change its rules.
        if (service.access().tokens() == null && !service.adminToken().is(Callers.secretOf(request))) {
            throw new HttpProblem(
                    ProblemType.UNAUTHORIZED, "This needs the server's admin token, as Authorization: Bearer TOKEN.");
        }
        if (Upload.of(request).process(body -> body.length > 0)) {
            throw new HttpProblem(
                    ProblemType.BAD_REQUEST,
                    "This takes no body. Rules come from the server's folders, and a rollback takes ?revision=.");
        }
        for (String name : request.queryParams().names()) {
            if (!parameters.contains(name)) {
                throw new HttpProblem(ProblemType.BAD_REQUEST, "There is no parameter " + Printable.quoted(name) + ".");
            }
        }
    }
}

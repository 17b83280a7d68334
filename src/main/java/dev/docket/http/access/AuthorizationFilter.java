package dev.docket.http.access;

import dev.docket.http.intake.BodyReceiver;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemResponder;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.intake.Route;
import dev.docket.model.Grant;
import dev.docket.model.Printable;
import io.quarkus.security.ForbiddenException;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/**
 * Refuses a request by its head alone. Quarkus checks {@code RolesAllowed} too and has the last word, but only after
 * {@link BodyReceiver} has taken the body into memory.
 */
@Singleton
class AuthorizationFilter {
    private static final int BETWEEN_AUTHENTICATION_AND_INTAKE = -50;
    /** The console's own files hold no data. */
    private static final Pattern PUBLIC = Pattern.compile(
            "/q/(health(/[a-z]*)?|openapi(\\.json|\\.ya?ml)?)"
                    + "|/(index\\.html)?|/console/(?!data/)([a-z-]+/)?[a-z-]+\\.(js|css|svg|yaml)|/webjars/(preact|uplot)/[\\w./]+");

    private static final Pattern MATRIX_PARAMETERS = Pattern.compile(";[^/]*");

    private final AllowedSites sites;
    private final ProblemResponder failures;
    private final List<Route> routes;

    AuthorizationFilter(Access access, ProblemResponder failures, BeanManager beans) {
        this.sites = access.sites();
        this.failures = failures;
        this.routes = Route.allOf(beans);
    }

    void install(@Observes Router router) {
        router.route().order(BETWEEN_AUTHENTICATION_AND_INTAKE).handler(this::admit);
    }

    @ServerExceptionMapper
    Response ofQuarkus(ForbiddenException denial, HttpServerRequest request) {
        return failures.ofResource(new HttpProblem(ProblemType.FORBIDDEN, "This token may not do that."), request);
    }

    private void admit(RoutingContext context) {
        HttpServerRequest request = context.request();
        sites.admit(request.scheme(), request.getHeader(HttpHeaders.HOST), request.getHeader(HttpHeaders.ORIGIN));
        if (!isPublic(context)) {
            authorize(Callers.grantOf(context), routedMethod(request), routedPath(context));
            StreamExpiry.watch(context);
        }
        context.next();
    }

    static boolean isPublic(RoutingContext context) {
        String path = context.normalizedPath();
        return SessionRoutes.serves(path)
                || (routedMethod(context.request()).equals("GET")
                        && PUBLIC.matcher(path).matches());
    }

    /** Quarkus answers a HEAD with the resource for a GET. */
    private static String routedMethod(HttpServerRequest request) {
        String method = request.method().name();
        return method.equals("HEAD") ? "GET" : method;
    }

    /** Quarkus finds the resource without regard to matrix parameters, as in /v1/rules;a=b. */
    private static String routedPath(RoutingContext context) {
        return MATRIX_PARAMETERS.matcher(context.normalizedPath()).replaceAll("");
    }

    private void authorize(Grant grant, String method, String path) {
        for (Route route : routes) {
            if (!grant.role().includes(route.role()) && route.matches(method, path)) {
                throw new HttpProblem(
                        ProblemType.FORBIDDEN,
                        "This needs the role %s, and %s is a %s."
                                .formatted(
                                        route.role().word(),
                                        Printable.quoted(grant.name()),
                                        grant.role().word()));
            }
        }
        if (grant.readsOnlyItsTenant()
                && routes.stream().noneMatch(route -> route.isTenantScoped() && route.matches(method, path))) {
            throw new HttpProblem(
                    ProblemType.FORBIDDEN,
                    "%s may read only the jobs of the tenant %s, and this is no route that keeps to one tenant."
                            .formatted(
                                    Printable.quoted(grant.name()), Printable.quoted(String.valueOf(grant.tenant()))));
        }
    }
}

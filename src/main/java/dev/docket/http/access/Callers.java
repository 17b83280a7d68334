package dev.docket.http.access;

import dev.docket.format.access.Secret;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.model.Grant;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import org.jspecify.annotations.Nullable;

/** Tells who made a request. */
public final class Callers {
    static final String GRANT = Grant.class.getName();

    /** The attribute of an anonymous identity that says why its token or session was not taken. */
    static final String REFUSAL = HttpProblem.class.getName();

    private Callers() {}

    /** Throws {@link HttpProblem} for an anonymous caller. */
    public static Grant grantOf(RoutingContext request) {
        Grant grant = attribute(request, GRANT, Grant.class);
        if (grant != null) {
            return grant;
        }
        HttpProblem refusal = attribute(request, REFUSAL, HttpProblem.class);
        throw refusal != null
                ? refusal
                : unauthorized(request, "This needs a token", "The server does not know this token");
    }

    /** For what even an open server keeps to its operator. Throws {@link HttpProblem} for any other token, or none. */
    public static void requireAdminToken(RoutingContext request, Token adminToken) {
        if (!adminToken.is(secretOf(request))) {
            throw unauthorized(
                    request, "This needs the server's admin token", "This token is not the server's admin token");
        }
    }

    /** The bearer token that came with the request, known or not. */
    public static @Nullable Secret secretOf(RoutingContext request) {
        // The shape matters even for a token kept as a hash, which may be that of an unset variable.
        String token = bearerOf(request);
        return token != null && Secret.isWellFormed(token) ? Secret.of(token) : null;
    }

    /** What follows the scheme, whatever its shape. */
    static @Nullable String bearerOf(RoutingContext request) {
        String header = request.request().getHeader(HttpHeaders.AUTHORIZATION);
        String scheme = Token.SCHEME;
        return header != null && header.regionMatches(/* ignoreCase= */ true, 0, scheme, 0, scheme.length())
                ? header.substring(scheme.length()).strip()
                : null;
    }

    static <T> @Nullable T attribute(RoutingContext request, String name, Class<T> type) {
        return request.user() instanceof QuarkusHttpUser user
                ? type.cast(user.getSecurityIdentity().getAttribute(name))
                : null;
    }

    private static HttpProblem unauthorized(RoutingContext request, String missing, String wrong) {
        String token = bearerOf(request);
        String detail;
        if (!request.request().headers().contains(HttpHeaders.AUTHORIZATION)) {
            detail = missing + ", as Authorization: Bearer TOKEN.";
        } else if (token == null) {
            detail = "The Authorization header holds no bearer token. Write it as Bearer TOKEN.";
        } else if (Token.isSigned(token)) {
            detail = wrong + ". It is a provider's token, and the server was started without --oidc.";
        } else {
            detail = wrong + (Secret.isWellFormed(token) ? "." : "; " + Secret.SHAPE + ".");
        }
        return new HttpProblem(ProblemType.UNAUTHORIZED, detail);
    }
}

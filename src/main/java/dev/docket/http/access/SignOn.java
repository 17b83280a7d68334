package dev.docket.http.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.Json;
import dev.docket.format.access.ClaimMapping;
import dev.docket.format.access.SignOnSettings;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.common.runtime.OidcCommonUtils;
import io.quarkus.oidc.runtime.OidcAuthenticationMechanism;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.jwt.JsonWebToken;

/**
 * Has Quarkus OIDC verify a provider's tokens and run the console's sessions, and makes Docket's identities and refusals of the
 * outcome. It is made at its first use, which a server without {@code --oidc} never comes to.
 */
@ApplicationScoped
class SignOn {
    private static final String SESSION_COOKIE = "q_session_" + OidcTenants.CONSOLE;

    private final OidcAuthenticationMechanism quarkus;
    private final IdentityProviderManager providers;
    private final SignOnSettings settings;
    private final OidcTenants tenants;
    private final ProviderCheck provider;
    private final SignOnFailures failures;

    SignOn(Access access, OidcAuthenticationMechanism quarkus, IdentityProviderManager providers) {
        OidcClient client = Objects.requireNonNull(access.oidc());
        this.quarkus = quarkus;
        this.providers = providers;
        this.settings = client.settings();
        this.tenants = OidcTenants.of(client);
        this.provider = new ProviderCheck(settings);
        this.failures = new SignOnFailures(settings, provider);
    }

    void checkProvider() {
        provider.atStart();
    }

    SignOnFailures failures() {
        return failures;
    }

    /** Never fails: a token that will not do gives an anonymous identity that holds the refusal. */
    Uni<SecurityIdentity> ofBearer(RoutingContext request) {
        return verified(request, tenants.api())
                .map(this::identityOf)
                .onFailure()
                .recoverWithItem(failure -> Identities.refused(failures.ofBearer(failure)));
    }

    /** Never fails, as {@link #ofBearer}. Renews the session if it is about to expire. */
    Uni<SecurityIdentity> ofSession(RoutingContext request) {
        return session(request).map(this::identityOf).onFailure().recoverWithItem(failure -> {
            if (failures.isOutage(failure)) {
                return Identities.refused(SignOnFailures.sessionUnchecked());
            }
            forgetSession(request);
            return Identities.refused(SignOnFailures.sessionEnded());
        });
    }

    /** What Quarkus makes of the session's cookie, or of the provider's redirect if there is none. */
    Uni<SecurityIdentity> session(RoutingContext request) {
        return verified(request, tenants.console());
    }

    /** The provider's page to which to send the browser. This sets the cookie that holds the state, nonce and PKCE verifier. */
    @SuppressWarnings("CollectionUndefinedEquality") // Quarkus files the header under this very constant.
    Uni<String> signInPage(RoutingContext request) {
        OidcTenants.choose(request, tenants.console());
        // Quarkus would take a request that comes from the provider's page for a redirect that has lost its cookie.
        request.request().headers().remove(HttpHeaders.REFERER);
        return Uni.createFrom()
                .deferred(() -> quarkus.getChallenge(request))
                .map(page -> page.getHeaders().get(HttpHeaders.LOCATION));
    }

    static boolean hasSession(RoutingContext request) {
        return !sessionCookies(request).isEmpty();
    }

    void forgetSession(RoutingContext request) {
        for (String name : sessionCookies(request)) {
            request.response()
                    .addCookie(Cookie.cookie(name, "").setMaxAge(0).setPath(OidcTenants.cookiePath(settings)));
        }
    }

    /** A large session is split over several cookies. Vert.x lists those that the response sets too. */
    private static List<String> sessionCookies(RoutingContext request) {
        return request.request().cookies().stream()
                .map(Cookie::getName)
                .filter(name -> name.equals(SESSION_COOKIE) || name.startsWith(SESSION_COOKIE + "_chunk_"))
                .distinct()
                .toList();
    }

    private Uni<SecurityIdentity> verified(RoutingContext request, OidcTenantConfig tenant) {
        OidcTenants.choose(request, tenant);
        return Uni.createFrom()
                .deferred(() -> quarkus.authenticate(request, providers))
                .onItem()
                .ifNull()
                .failWith(SignOnFailures.NothingSent::new);
    }

    private SecurityIdentity identityOf(SecurityIdentity verified) {
        JsonWebToken token = verified.getPrincipal(JsonWebToken.class);
        JsonNode claims =
                Json.read(OidcCommonUtils.decodeJwtContent(token.getRawToken()).encode(), JsonNode.class);
        try {
            return Identities.of(
                    settings.mapping().grantOf(claims),
                    Instant.ofEpochSecond(token.getExpirationTime()).plus(OidcTenants.CLOCK_SKEW));
        } catch (ClaimMapping.NotGranted refusal) {
            return Identities.refused(new HttpProblem(ProblemType.FORBIDDEN, String.valueOf(refusal.getMessage())));
        }
    }
}

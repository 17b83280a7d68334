package dev.docket.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.api.Json;
import dev.docket.format.access.SignOnSettings;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.model.Printable;
import io.quarkus.oidc.OidcConfigurationMetadata;
import io.quarkus.oidc.runtime.OidcUtils;
import io.quarkus.security.AuthenticationRedirectException;
import io.quarkus.security.identity.SecurityIdentity;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The routes by which the console signs in and out, which need no token. A sign-in ends with a redirect to the console, whose query
 * has one word for the outcome. No text of the request is passed on, so a link cannot make the console say anything.
 */
@Singleton
class SessionRoutes {
    private static final String SESSION = "/console/session";
    private static final String SIGN_IN = "/console/sign-in";
    static final String CALLBACK = "/console/signed-in";
    private static final String SIGN_OUT = "/console/sign-out";

    private static final Set<String> PATHS = Set.of(SESSION, SIGN_IN, CALLBACK, SIGN_OUT);
    private static final Logger LOG = Logger.getLogger(SessionRoutes.class);

    /**
     * @param provider the host of the provider; null if the server has none
     * @param url the only address at which a sign-in works; null for any
     * @param signedIn whether the browser has a session, which may have ended
     * @param adminToken whether the request has the admin token
     */
    record Session(
            boolean open,
            @Nullable String provider,
            @Nullable String url,
            boolean signedIn,
            boolean adminToken) {}

    /** @param next the provider's page that ends its own session; null if it has none */
    record SignedOut(@Nullable String next) {}

    private final @Nullable SignOnSettings settings;
    private final boolean open;
    private final Token adminToken;
    private final SignOn signOn;

    SessionRoutes(Access access, Token adminToken, SignOn signOn) {
        this.settings = access.oidc() == null ? null : access.oidc().settings();
        this.open = access.isOpen();
        this.adminToken = adminToken;
        this.signOn = signOn;
    }

    static boolean serves(String path) {
        return PATHS.contains(path);
    }

    void install(@Observes Router router) {
        router.get(SESSION).handler(this::describe);
        if (settings != null) {
            router.get(SIGN_IN).handler(this::signIn);
            router.get(CALLBACK).handler(this::finishSignIn);
            router.post(SIGN_OUT).handler(this::signOut);
        }
    }

    private void describe(RoutingContext http) {
        boolean admin = adminToken.is(Callers.secretOf(http));
        send(
                http,
                settings == null
                        ? new Session(open, null, null, false, admin)
                        : new Session(
                                open,
                                settings.issuer().getHost(),
                                Objects.toString(settings.url(), null),
                                SignOn.hasSession(http),
                                admin));
    }

    private void signIn(RoutingContext http) {
        if (!AllowedSites.isFromOwnPage(http.request())) {
            redirect(http, "../");
            return;
        }
        // Quarkus ignores the provider's answer as long as there is a session.
        signOn.forgetSession(http);
        signOn.signInPage(http)
                .subscribe()
                .with(page -> redirect(http, page), failure -> leave(http, outcome(failure)));
    }

    private void finishSignIn(RoutingContext http) {
        signOn.session(http)
                .subscribe()
                .with(already -> leave(http, "done"), failure -> leave(http, outcomeOfCallback(http, failure)));
    }

    private String outcomeOfCallback(RoutingContext http, Throwable failure) {
        // This is how Quarkus says that it has set the session's cookie.
        if (failure instanceof AuthenticationRedirectException) {
            return "done";
        }
        if (failure instanceof SignOnFailures.NothingSent) {
            return "stale";
        }
        String error = http.queryParams().get("error");
        if (error == null) {
            return outcome(failure);
        }
        String description = Objects.requireNonNullElse(http.queryParams().get("error_description"), "");
        LOG.warn("A sign-in failed: the provider answered "
                + Printable.of(StringUtils.abbreviate((error + " " + description).strip(), 300)));
        return error.equals("access_denied") ? "denied" : "failed";
    }

    private String outcome(Throwable failure) {
        if (signOn.failures().isOutage(failure)) {
            return "unavailable";
        }
        LOG.warn("A sign-in failed: " + signOn.failures().ofSignIn(failure));
        return "failed";
    }

    /** Quarkus has a sign-out too, but it takes a GET from any site, and refuses a provider that has no page for it. */
    private void signOut(RoutingContext http) {
        if (!AllowedSites.isFromOwnPage(http.request())) {
            throw new HttpProblem(ProblemType.FORBIDDEN, "Only the console may end its session.");
        }
        signOn.session(http)
                .map(identity -> new SignedOut(signOutPage(identity, http.request())))
                .onFailure()
                .recoverWithItem(new SignedOut(null))
                .subscribe()
                .with(answer -> {
                    signOn.forgetSession(http);
                    send(http, answer);
                });
    }

    private @Nullable String signOutPage(SecurityIdentity identity, HttpServerRequest request) {
        OidcConfigurationMetadata provider = identity.getAttribute(OidcUtils.CONFIG_METADATA_ATTRIBUTE);
        String page = provider.getEndSessionUri();
        if (page == null || settings == null) {
            return null;
        }
        String console =
                Objects.toString(settings.url(), request.scheme() + "://" + request.getHeader(HttpHeaders.HOST));
        return "%s%sid_token_hint=%s&client_id=%s&post_logout_redirect_uri=%s"
                .formatted(
                        page,
                        page.contains("?") ? "&" : "?",
                        identity.getPrincipal(JsonWebToken.class).getRawToken(),
                        URLEncoder.encode(settings.clientId(), UTF_8),
                        URLEncoder.encode(console + "/", UTF_8));
    }

    /** The address is relative, so that it holds behind a proxy. */
    private static void leave(RoutingContext http, String outcome) {
        redirect(http, "../?sign-in=" + outcome);
    }

    private static void redirect(RoutingContext http, String location) {
        http.response()
                .setStatusCode(303)
                .putHeader(HttpHeaders.LOCATION, location)
                .end();
    }

    private static void send(RoutingContext http, Record answer) {
        http.response().putHeader(HttpHeaders.CONTENT_TYPE, "application/json").end(Json.text(answer));
    }
}

package dev.docket.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.format.access.SignOnSettings;
import io.quarkus.arc.Unremovable;
import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.common.OidcRequestFilter;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.quarkus.oidc.runtime.OidcTenantConfig.TokenStateManager.Strategy;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The settings of Quarkus OIDC: one set for bearer tokens and one for the console's sessions, whose tokens have other audiences.
 * Quarkus calls such a set a tenant, which has nothing to do with the tenants of jobs.
 */
record OidcTenants(OidcTenantConfig api, OidcTenantConfig console) {
    static final Duration TIMEOUT = Duration.ofSeconds(5);
    static final Duration CLOCK_SKEW = Duration.ofSeconds(5);

    /** A token with an unknown key has the provider asked for its keys, but no more often than this. */
    static final Duration KEY_REFRESH = Duration.ofSeconds(5);

    /** Quarkus names its cookies after this. */
    static final String CONSOLE = "docket";

    /** Of two requests that renew a session at once, the provider may refuse one, which then goes on with the old token. */
    private static final Duration RENEW_EARLY = Duration.ofSeconds(10);

    private static final Duration IDLE_SESSION = Duration.ofHours(8);
    private static final Duration TIME_TO_SIGN_IN = Duration.ofMinutes(30);
    private static final String CHOSEN = OidcTenants.class.getName();

    static OidcTenants of(OidcClient client) {
        OidcTenantConfig api = common(client.settings(), "docket-api", ApplicationType.SERVICE)
                .token()
                .audience(client.settings().audience())
                .end()
                .build();
        return new OidcTenants(api, console(client));
    }

    static void choose(RoutingContext request, OidcTenantConfig tenant) {
        request.put(CHOSEN, tenant);
    }

    static String cookiePath(SignOnSettings settings) {
        return settings.url() == null ? "/" : settings.url().getRawPath() + "/";
    }

    private static OidcTenantConfig console(OidcClient client) {
        SignOnSettings settings = client.settings();
        URI url = settings.url();
        String secret = client.secret();
        // Servers with the same secret can read each other's cookies, also after a restart.
        String cookieKey = DigestUtils.sha256Hex(secret == null ? Token.generate() : secret.getBytes(UTF_8));
        OidcTenantConfigBuilder console = common(settings, CONSOLE, ApplicationType.WEB_APP);
        if (secret != null) {
            console.credentials(secret);
        }
        return console.token()
                .refreshExpired()
                .refreshTokenTimeSkew(RENEW_EARLY)
                .end()
                .authentication()
                .scopes(settings.scopes().stream()
                        .filter(scope -> !scope.equals("openid"))
                        .toList())
                .redirectPath((url == null ? "" : url) + SessionRoutes.CALLBACK)
                .pkceRequired()
                .nonceRequired()
                .stateSecret(cookieKey)
                .stateCookieAge(TIME_TO_SIGN_IN)
                .sessionAgeExtension(IDLE_SESSION)
                .cookiePath(cookiePath(settings))
                .cookieForceSecure(url != null && url.getScheme().equals("https"))
                .end()
                .tokenStateManager()
                .strategy(Strategy.ID_REFRESH_TOKENS)
                .encryptionSecret(cookieKey)
                .end()
                .build();
    }

    private static OidcTenantConfigBuilder common(SignOnSettings settings, String id, ApplicationType type) {
        OidcTenantConfigBuilder tenant = OidcTenantConfig.authServerUrl(
                        settings.issuer().toString())
                .tenantId(id)
                .applicationType(type)
                .clientId(settings.clientId())
                .connectionTimeout(TIMEOUT)
                .connectionRetryCount(1);
        if (settings.caFile() != null) {
            tenant.tlsConfigurationName("oidc");
        }
        return tenant.token()
                .issuer(settings.issuer().toString())
                .lifespanGrace((int) CLOCK_SKEW.toSeconds())
                .forcedJwkRefreshInterval(KEY_REFRESH)
                .allowJwtIntrospection(false)
                .allowOpaqueTokenIntrospection(false)
                .end();
    }

    /** Settings that are given for each request are not tried at start-up, so a provider that is away cannot delay it. */
    @Singleton
    static class Resolver implements TenantConfigResolver {
        @Override
        public Uni<OidcTenantConfig> resolve(RoutingContext request, OidcRequestContext<OidcTenantConfig> blocking) {
            return Uni.createFrom().item(request.<OidcTenantConfig>get(CHOSEN));
        }
    }

    /** Quarkus limits only the time to connect, and would wait for ever for an answer. */
    @Singleton
    @Unremovable
    static class Deadline implements OidcRequestFilter {
        @Override
        public Uni<Void> filter(OidcRequestFilterContext call) {
            call.request().timeout(TIMEOUT.toMillis());
            return Uni.createFrom().voidItem();
        }
    }
}

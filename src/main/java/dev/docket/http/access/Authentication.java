package dev.docket.http.access;

import dev.docket.format.access.Secret;
import dev.docket.model.Grant;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Tells Quarkus who calls. A missing or unknown token leaves the caller anonymous, for {@link AuthorizationFilter} to refuse. The
 * server's own tokens come first, so they never wait for a provider.
 */
@Singleton
class Authentication implements HttpAuthenticationMechanism {
    private static final SecurityIdentity ANYONE = Identities.of(Grant.ADMIN);
    private static final SecurityIdentity ADMIN = Identities.of(Grant.ADMIN_TOKEN);

    private final Access access;
    private final Token adminToken;
    private final SignOn signOn;

    Authentication(Access access, Token adminToken, SignOn signOn) {
        this.access = access;
        this.adminToken = adminToken;
        this.signOn = signOn;
    }

    void start(@Observes StartupEvent starting) {
        if (access.oidc() != null) {
            signOn.checkProvider();
        }
    }

    /** This mechanism is asked first and always gives an identity, so that of Quarkus OIDC runs only through {@link SignOn}. */
    @Override
    public int getPriority() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Uni<SecurityIdentity> authenticate(RoutingContext request, IdentityProviderManager providers) {
        SecurityIdentity known = access.isOpen() ? ANYONE : holder(Callers.secretOf(request));
        if (known != null) {
            return Uni.createFrom().item(known);
        }
        if (access.oidc() != null && !AuthorizationFilter.isPublic(request)) {
            String token = Callers.bearerOf(request);
            if (token != null && Token.isSigned(token)) {
                return signOn.ofBearer(request);
            }
            if (!request.request().headers().contains(HttpHeaders.AUTHORIZATION)
                    && SignOn.hasSession(request)
                    && AllowedSites.isFromOwnPage(request.request())) {
                return signOn.ofSession(request);
            }
        }
        return Uni.createFrom().item(Identities.NOBODY);
    }

    @Override
    public Uni<ChallengeData> getChallenge(RoutingContext request) {
        return Uni.createFrom().item(new ChallengeData(401, "WWW-Authenticate", "Bearer"));
    }

    private @Nullable SecurityIdentity holder(@Nullable Secret secret) {
        if (adminToken.is(secret)) {
            return ADMIN;
        }
        TokenFile tokens = access.tokens();
        Grant grant = secret == null || tokens == null ? null : tokens.grantOf(secret);
        return grant == null ? null : Identities.of(grant);
    }
}

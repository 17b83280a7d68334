package dev.docket.format.access;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a server works with an OpenID Connect provider.
 *
 * @param issuer exactly as the provider's tokens spell it
 * @param clientSecretFile null for a public client
 * @param audience a bearer token must be meant for one of these
 * @param url where browsers reach the console, without a closing slash; null if that is wherever a request was sent
 * @param caFile the certificates to trust for the provider; null for the system's
 */
public record SignOnSettings(
        URI issuer,
        String clientId,
        @Nullable Path clientSecretFile,
        List<String> audience,
        List<String> scopes,
        @Nullable URI url,
        @Nullable Path caFile,
        ClaimMapping mapping) {}

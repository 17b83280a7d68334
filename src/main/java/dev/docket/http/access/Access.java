package dev.docket.http.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who may call a server, and how they reach it.
 *
 * @param tokens null if there is no tokens file
 * @param oidc null if there is no single sign-on
 * @param warnings for the log, once there is one
 */
public record Access(
        @Nullable TokenFile tokens,
        @Nullable OidcClient oidc,
        AllowedSites sites,
        @Nullable Tls tls,
        List<String> warnings) {
    /** Whether the server takes every caller for an admin. */
    public boolean isOpen() {
        return tokens == null && oidc == null;
    }
}

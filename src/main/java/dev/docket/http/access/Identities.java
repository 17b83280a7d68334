package dev.docket.http.access;

import dev.docket.http.intake.HttpProblem;
import dev.docket.model.Grant;
import dev.docket.model.Grant.Role;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.runtime.QuarkusPrincipal;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import java.time.Instant;

/** Makes the identities that {@link Callers} reads. */
final class Identities {
    static final SecurityIdentity NOBODY = anonymous().build();

    /** The attribute that says when the caller's token stops being valid. */
    static final String EXPIRY = "expiry";

    private Identities() {}

    static SecurityIdentity of(Grant grant) {
        return holderOf(grant).build();
    }

    static SecurityIdentity of(Grant grant, Instant expiry) {
        return holderOf(grant).addAttribute(EXPIRY, expiry).build();
    }

    static SecurityIdentity refused(HttpProblem refusal) {
        return anonymous().addAttribute(Callers.REFUSAL, refusal).build();
    }

    private static QuarkusSecurityIdentity.Builder anonymous() {
        return QuarkusSecurityIdentity.builder().setAnonymous(true).setPrincipal(new QuarkusPrincipal(""));
    }

    private static QuarkusSecurityIdentity.Builder holderOf(Grant grant) {
        var identity = QuarkusSecurityIdentity.builder()
                .setPrincipal(new QuarkusPrincipal(grant.name()))
                .addAttribute(Callers.GRANT, grant);
        for (Role role : Role.values()) {
            if (grant.role().includes(role)) {
                identity.addRole(role.word());
            }
        }
        return identity;
    }
}

package dev.docket.model;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the holder of a token may do.
 *
 * @param tenant the only tenant whose jobs they may submit or change; null for any
 * @param highestPriority by vendor, the most urgent priority that the rules may give their jobs; empty for no limit. If
 *     it names only the other vendor, they may not submit
 * @param user the user of the jobs that they submit; null if the server cannot tell
 * @param readsOnlyItsTenant whether the jobs of other tenants are hidden from them
 */
public record Grant(
        String name,
        Role role,
        @Nullable String tenant,
        Set<Kind> kinds,
        Map<String, Integer> highestPriority,
        @Nullable String user,
        boolean readsOnlyItsTenant) {
    /** Any caller of a server without tokens, who is nobody in particular. */
    public static final Grant ADMIN =
            new Grant("admin", Role.ADMIN, null, Set.of(Kind.values()), Map.of(), null, false);

    /** The admin token of a server that has tokens. */
    public static final Grant ADMIN_TOKEN = new Grant("admin", Role.ADMIN, null, Set.of(Kind.values()), Map.of());

    /** For a token, whose name is its user. */
    public Grant(
            String name, Role role, @Nullable String tenant, Set<Kind> kinds, Map<String, Integer> highestPriority) {
        this(name, role, tenant, kinds, highestPriority, name, false);
    }

    public Grant {
        if (readsOnlyItsTenant && tenant == null) {
            throw new IllegalArgumentException("Only a grant with a tenant can be limited to it");
        }
    }

    public Grant readingOnlyItsTenant() {
        return new Grant(name, role, tenant, kinds, highestPriority, user, true);
    }

    /** Each includes those before it. */
    public enum Role {
        READER,
        SUBMITTER,
        ADMIN;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean includes(Role other) {
            return compareTo(other) >= 0;
        }
    }
}

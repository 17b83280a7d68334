package dev.docket.group;

import dev.docket.model.Kind;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who asks for a change to a job, and the limits that they are under.
 *
 * @param name for messages
 * @param admin whether they may set a job's times and bring in one that runs already
 * @param tenant the only tenant whose jobs they may submit or change; null for any
 * @param kinds the kinds of job that they may submit
 * @param highestPriority by vendor, the most urgent priority that the rules may give their jobs; empty for no limit. If
 *     it names only the other vendor, they may not submit
 */
public record Caller(
        String name, boolean admin, @Nullable String tenant, Set<Kind> kinds, Map<String, Integer> highestPriority) {
    public static final Caller ADMIN = new Caller("admin", true, null, Set.of(Kind.values()), Map.of());
}

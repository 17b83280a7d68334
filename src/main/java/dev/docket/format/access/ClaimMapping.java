package dev.docket.format.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.model.Grant;
import dev.docket.model.Grant.Role;
import dev.docket.model.Kind;
import dev.docket.model.Printable;
import dev.docket.model.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the claims of a provider's token into a {@link Grant}. Claims are named by their keys, or by paths such as {@code
 * realm_access.roles}.
 *
 * @param userClaims the first that a token has names its user
 * @param roleClaims the values of all of these are matched against the entries
 * @param tenantClaim null if only entries give tenants
 */
public record ClaimMapping(
        List<String> userClaims,
        List<String> roleClaims,
        @Nullable String tenantClaim,
        List<Entry> entries) {
    /** As an entry's value, everybody. As its tenant, no limit. */
    static final String ANY = "*";

    private static final int MOST_QUOTED = 5;

    /**
     * What one value of the role claims grants.
     *
     * @param tenant null to take it from the tenant claim
     * @param readsOnlyItsTenant counts only if there is a tenant
     */
    record Entry(
            String value,
            Role role,
            @Nullable String tenant,
            boolean readsOnlyItsTenant,
            Set<Kind> kinds,
            Map<String, Integer> highestPriority) {}

    /** The claims grant nothing. The message is for their holder. */
    public static final class NotGranted extends Exception {
        private NotGranted(String message) {
            super(message, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        }
    }

    /** One entry decides, so that limits are never mixed: the first of those with the highest role. */
    public Grant grantOf(JsonNode claims) throws NotGranted {
        String user = userOf(claims);
        List<String> held = roleClaims.stream()
                .flatMap(name -> valuesOf(claims, name).stream())
                .toList();
        Entry entry = entries.stream()
                .filter(each -> each.value().equals(ANY) || held.contains(each.value()))
                .reduce((best, next) -> best.role().includes(next.role()) ? best : next)
                .orElseThrow(() -> noRole(user, held, claims));
        String tenant = tenantOf(user, entry, claims);
        var grant = new Grant(user, entry.role(), tenant, entry.kinds(), entry.highestPriority());
        return tenant != null && entry.readsOnlyItsTenant() ? grant.readingOnlyItsTenant() : grant;
    }

    private String userOf(JsonNode claims) throws NotGranted {
        return userClaims.stream()
                .map(name -> valuesOf(claims, name))
                .filter(values -> values.size() == 1)
                .map(values -> values.get(0))
                .findFirst()
                .orElseThrow(() ->
                        new NotGranted("The provider's token names no user in the claim " + names(userClaims) + "."));
    }

    private @Nullable String tenantOf(String user, Entry entry, JsonNode claims) throws NotGranted {
        if (entry.tenant() != null) {
            return entry.tenant().equals(ANY) ? null : entry.tenant();
        }
        if (tenantClaim == null || entry.role() == Role.ADMIN) {
            return null;
        }
        List<String> tenants = valuesOf(claims, tenantClaim);
        if (tenants.size() != 1) {
            throw new NotGranted("A %s needs exactly one tenant, and the claim %s of %s has %s."
                    .formatted(
                            entry.role().word(),
                            Printable.quoted(tenantClaim),
                            Printable.quoted(user),
                            tenants.isEmpty() ? "none" : quoted(tenants)));
        }
        return tenants.get(0);
    }

    private NotGranted noRole(String user, List<String> held, JsonNode claims) {
        String cause;
        if (roleClaims.stream().anyMatch(claims.path("_claim_names")::has)) {
            cause = "The provider has left the claim " + names(roleClaims) + " out of the token for its size";
        } else if (held.isEmpty()) {
            cause = "The provider's token has nothing in the claim " + names(roleClaims);
        } else {
            cause = "No role is given to " + quoted(held);
        }
        return new NotGranted(Printable.quoted(user) + " has no role on this server. " + cause + ".");
    }

    private static List<String> valuesOf(JsonNode claims, String name) {
        JsonNode claim = find(claims, name);
        return (claim.isArray() ? claim.valueStream() : Stream.of(claim))
                .filter(value -> value.isTextual() || value.isIntegralNumber())
                .map(JsonNode::asText)
                .filter(value -> !value.isBlank())
                .distinct()
                .toList();
    }

    /** A key may hold dots itself, as a URL or a client's id does, so each dot is tried as the end of one. */
    private static JsonNode find(JsonNode within, String path) {
        JsonNode found = within.path(path);
        for (int dot = path.indexOf('.'); dot >= 0 && found.isMissingNode(); dot = path.indexOf('.', dot + 1)) {
            JsonNode inner = within.path(path.substring(0, dot));
            if (inner.isObject()) {
                found = find(inner, path.substring(dot + 1));
            }
        }
        return found;
    }

    private static String names(List<String> claims) {
        return Text.list(claims.stream().map(Printable::quoted).toList(), "or");
    }

    private static String quoted(List<String> values) {
        return Text.some(values.stream().map(Printable::quoted).toList(), MOST_QUOTED);
    }
}

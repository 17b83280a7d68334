package dev.docket.http.access;

import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.model.Printable;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The names under which a server may be reached, and the web pages that may call it. Without these, any page that a
 * user opens could send requests to their loopback, or point its own name there and read the answers too.
 */
public final class AllowedSites {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1]");
    private static final Pattern DEFAULT_PORT = Pattern.compile("^(http://.*):80$|^(https://.*):443$");

    private final boolean anyHost;
    private final Set<String> hosts;
    private final Set<String> origins;

    public AllowedSites(boolean anyHost, Collection<String> hosts, Collection<String> origins) {
        this.anyHost = anyHost;
        this.hosts = hosts.stream().map(AllowedSites::name).collect(Collectors.toSet());
        this.origins = origins.stream().map(AllowedSites::origin).collect(Collectors.toSet());
    }

    /** Takes the headers of a request, and throws {@link HttpProblem} if either is foreign. */
    void admit(String scheme, @Nullable String host, @Nullable String origin) {
        // Browsers always send Host. Its port is free to differ from ours, as it does through a tunnel.
        if (!anyHost && host != null && !isOurs(name(host))) {
            throw new HttpProblem(
                    ProblemType.FORBIDDEN,
                    "This server does not answer to the name " + Printable.quoted(host) + ". See --allow-host.");
        }
        if (origin != null
                && !origins.contains(origin(origin))
                && !origin(origin).equals(origin(scheme + "://" + host))) {
            throw new HttpProblem(
                    ProblemType.FORBIDDEN,
                    "Pages from " + Printable.quoted(origin) + " may not call this server. See --allow-origin.");
        }
    }

    /**
     * Whether a session's cookie may count, which a browser also sends on behalf of other pages. Browsers name the origin of every
     * request that can change anything, and {@link #admit} checks it.
     */
    static boolean isFromOwnPage(HttpServerRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        boolean reads =
                request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
        return (site == null || site.equals("same-origin") || site.equals("none"))
                && (reads || request.headers().contains(HttpHeaders.ORIGIN));
    }

    private boolean isOurs(String name) {
        return hosts.contains(name) || isLoopback(name);
    }

    /** Goes by the spelling, and asks no name server. */
    public static boolean isLoopback(String name) {
        return LOOPBACK.matcher(name).matches();
    }

    private static String name(String host) {
        int colon = host.lastIndexOf(':');
        return (colon < 0 || host.endsWith("]") ? host : host.substring(0, colon)).toLowerCase(Locale.ROOT);
    }

    private static String origin(String written) {
        String lower = written.toLowerCase(Locale.ROOT);
        return DEFAULT_PORT
                .matcher(lower.endsWith("/") ? lower.substring(0, lower.length() - 1) : lower)
                .replaceFirst("$1$2");
    }
}

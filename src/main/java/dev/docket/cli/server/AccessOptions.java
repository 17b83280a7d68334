package dev.docket.cli.server;

import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.ExitCode;
import dev.docket.http.access.Access;
import dev.docket.http.access.AllowedSites;
import dev.docket.http.access.OidcClient;
import dev.docket.http.access.Tls;
import dev.docket.http.access.TokenFile;
import dev.docket.model.Printable;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} that say who may call it, and how. */
final class AccessOptions {
    private static final String HOST = "([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d+)?";

    @Option(
            names = "--tokens",
            paramLabel = "FILE",
            description = "The tokens that may call, with their roles. Without it or --oidc, every caller is an admin.")
    private @Nullable Path tokens;

    @Option(
            names = "--oidc",
            paramLabel = "FILE",
            description = "Single sign-on: the OpenID Connect provider, and the roles that its claims give.")
    private @Nullable Path oidcFile;

    @Option(names = "--allow-anonymous", description = "Listen beyond loopback even without --tokens or --oidc.")
    private boolean anonymous;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Serve HTTPS alone, with this PEM certificate chain.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The PEM private key of --tls-cert.")
    private @Nullable Path key;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "A name to answer to besides loopback's, such as a proxy's. May be repeated.")
    private List<String> hosts = new ArrayList<>();

    @Option(
            names = "--allow-origin",
            paramLabel = "URL",
            description = "A web origin to accept besides the server's own, such as a proxy's. May be repeated.")
    private List<String> origins = new ArrayList<>();

    /** For a server that is to listen on {@code host}. Opens no socket. */
    Access on(String host) throws UnknownHostException {
        boolean loopback = InetAddress.getByName(host).isLoopbackAddress();
        if (!isOpen() && anonymous) {
            throw usage((tokens == null ? "--oidc" : "--tokens")
                    + " refuses anonymous callers, so it cannot go with --allow-anonymous");
        }
        if (isOpen() && !anonymous && !loopback) {
            throw usage("on " + host + ", anyone who can reach this machine would be an admin;"
                    + " give --tokens FILE or --oidc FILE, or --allow-anonymous if you mean that");
        }
        OidcClient oidc = oidcFile == null ? null : new OidcClient(oidcFile);
        List<String> warnings = new ArrayList<>(loopback ? List.of() : risks());
        if (oidc != null && isInClear(oidc.settings().issuer())) {
            warnings.add("The sign-on provider's keys cross the network in clear; give its issuer an https URL");
        }
        return new Access(
                tokens == null ? null : new TokenFile(tokens),
                oidc,
                sites(host, loopback, oidc == null ? null : oidc.settings().url()),
                tls(),
                warnings);
    }

    private boolean isOpen() {
        return tokens == null && oidcFile == null;
    }

    private static boolean isInClear(URI url) {
        return url.getScheme().equals("http") && !AllowedSites.isLoopback(url.getHost());
    }

    /** The console's own address needs no --allow-host and no --allow-origin. */
    private AllowedSites sites(String host, boolean loopback, @Nullable URI console) {
        requireAll(hosts, HOST, "--allow-host takes a name such as docket.example.com");
        requireAll(
                origins,
                "(?i)https?://" + HOST + "/?",
                "--allow-origin takes a URL such as https://docket.example.com");
        List<String> names = new ArrayList<>(hosts);
        List<String> pages = new ArrayList<>(origins);
        names.add(host);
        if (console != null) {
            names.add(console.getHost());
            pages.add(console.getScheme() + "://" + console.getRawAuthority());
        }
        return new AllowedSites(!loopback && hosts.isEmpty(), names, pages);
    }

    private @Nullable Tls tls() {
        if (certificate != null && key != null) {
            return Tls.checked(certificate, key);
        }
        if (certificate != null || key != null) {
            throw usage("--tls-cert and --tls-key go together");
        }
        return null;
    }

    private List<String> risks() {
        if (isOpen()) {
            return List.of("Anyone who can reach this server is an admin; --tokens would change that");
        }
        return certificate == null
                ? List.of("Tokens cross the network in clear; give --tls-cert and --tls-key, or put TLS in front")
                : List.of();
    }

    private static void requireAll(List<String> values, String pattern, String wanted) {
        for (String value : values) {
            if (!value.matches(pattern)) {
                throw usage(wanted + ", not " + Printable.quoted(value));
            }
        }
    }

    private static CommandFailure usage(String message) {
        return new CommandFailure(ExitCode.BAD_INPUT, message);
    }
}

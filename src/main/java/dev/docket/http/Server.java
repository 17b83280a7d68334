package dev.docket.http;

import dev.docket.group.Demo;
import dev.docket.group.Groups;
import dev.docket.http.access.Access;
import dev.docket.http.access.OidcClient;
import dev.docket.http.access.Tls;
import dev.docket.http.access.Token;
import dev.docket.kube.Spells;
import dev.docket.live.LiveRules;
import dev.docket.live.ShadowRules;
import io.micrometer.core.instrument.Metrics;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.QuarkusBindException;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Boots Quarkus around rules that are already compiled, so a server that listens is ready. One for each process. */
public final class Server {
    // Quarkus takes nothing but strings from its caller.
    private static volatile @Nullable ServerParts handedOver;

    private final InetSocketAddress address;

    private Server(InetSocketAddress address) {
        this.address = address;
    }

    /** Tries the address at once, so that a taken port is known before any slow work. */
    public static Server at(String host, int port) throws IOException {
        var address = new InetSocketAddress(InetAddress.getByName(host), port);
        try (var trial = new ServerSocket()) {
            trial.bind(address);
        }
        return new Server(address);
    }

    /** Serves until the process is told to stop. */
    public void run(ServerParts service) throws IOException {
        handedOver = service;
        System.setProperty("quarkus.http.host", address.getAddress().getHostAddress());
        // Quarkus would carry its contexts across each step of authentication, at a cost to every request.
        System.setProperty("mutiny.disableCallBackDecorators", "true");
        Tls tls = service.access().tls();
        System.setProperty(portProperty(tls), Integer.toString(address.getPort()));
        if (tls != null) {
            System.setProperty("quarkus.http.insecure-requests", "disabled");
            System.setProperty("quarkus.tls.key-store.pem.server.cert", literal(tls.certificate()));
            System.setProperty("quarkus.tls.key-store.pem.server.key", literal(tls.key()));
        }

        OidcClient oidc = service.access().oidc();
        if (oidc != null) {
            // A token or a session's cookies can list hundreds of groups.
            System.setProperty("quarkus.http.limits.max-header-size", "64K");
            Optional.ofNullable(oidc.settings().caFile())
                    .ifPresent(file -> System.setProperty("quarkus.tls.oidc.trust-store.pem.certs", literal(file)));
        }
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Quarkus.run(Application.class, (code, thrown) -> failure.set(thrown));
        for (Throwable cause = failure.get(); cause != null; cause = cause.getCause()) {
            if (cause instanceof QuarkusBindException) {
                throw new BindException("Address already in use");
            }
        }
        if (failure.get() != null) {
            throw new IllegalStateException("the server did not start", failure.get());
        }
    }

    private static String portProperty(@Nullable Tls tls) {
        return tls == null ? "quarkus.http.port" : "quarkus.http.ssl-port";
    }

    /** A dollar would begin an expression, and a relative path be looked for in the jar first. */
    private static String literal(Path file) {
        return file.toAbsolutePath().toString().replace("$", "\\$");
    }

    /** What runs inside Quarkus, once it listens. */
    @Singleton
    static class Application implements QuarkusApplication {
        @Produces
        @Singleton
        final LiveRules rules = service().rules();

        @Produces
        @Singleton
        final ShadowRules shadow = service().shadow();

        @Produces
        @Singleton
        final Groups groups = service().groups();

        @Produces
        @Singleton
        final Access access = service().access();

        @Produces
        @Singleton
        final Token adminToken = service().adminToken();

        @Produces
        @Singleton
        final Optional<Spells> kube = Optional.ofNullable(service().kube());

        private static ServerParts service() {
            return Objects.requireNonNull(handedOver, "Quarkus was not started by Server.run");
        }

        @Override
        public int run(String... args) {
            rules.start();
            shadow.start();
            groups.start();
            kube.ifPresent(spells -> {
                spells.publishMetricsIn(Metrics.globalRegistry);
                spells.start();
            });
            if (service().demo()) {
                Demo.fill(groups);
            }
            if (access.tokens() != null) {
                access.tokens().watch();
            }
            Logger log = Logger.getLogger(Server.class);
            access.warnings().forEach(log::warn);
            String scheme = access.tls() == null ? "http" : "https";
            String host = System.getProperty("quarkus.http.host");
            int port = ConfigProvider.getConfig().getValue(portProperty(access.tls()), Integer.class);
            log.infof("Listening on %s://%s:%s", scheme, host.contains(":") ? "[" + host + "]" : host, port);
            Quarkus.waitForExit();
            groups.dismissFollowers();
            return 0;
        }

        /** Once the last request has been answered. */
        void stop(@Observes ShutdownEvent stopping) {
            rules.stop();
            groups.close();
        }
    }
}

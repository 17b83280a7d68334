package dev.docket.http.access;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docket.format.access.SignOnSettings;
import dev.docket.model.Printable;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.jboss.logging.Logger;

/**
 * Says in the log what is wrong with the provider. Quarkus would write a stack trace for every request, and does not pass the cause
 * on.
 */
final class ProviderCheck {
    private static final Logger LOG = Logger.getLogger(ProviderCheck.class);
    private static final Duration QUIET = Duration.ofMinutes(1);

    private final URI issuer;
    private final HttpClient http;
    private volatile Instant lastFailure = Instant.MIN;
    private Instant lastCheck = Instant.MIN;

    ProviderCheck(SignOnSettings settings) {
        issuer = settings.issuer();
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NORMAL);
        if (settings.caFile() != null) {
            builder.sslContext(Certificates.trusting(settings.caFile()));
        }
        http = builder.build();
    }

    /** Returns at once. */
    void atStart() {
        check(() -> LOG.info("Single sign-on through " + issuer));
    }

    /** Returns at once, and logs at most once a minute. */
    synchronized void failed(String cause) {
        lastFailure = Instant.now();
        if (lastCheck.plus(QUIET).isBefore(lastFailure)) {
            lastCheck = lastFailure;
            check(() -> complain("failed a call: " + cause));
        }
    }

    boolean failedWithin(Duration time) {
        return lastFailure.plus(time).isAfter(Instant.now());
    }

    private void check(Runnable ifSound) {
        URI description = URI.create(issuer.toString().replaceFirst("/$", "") + "/.well-known/openid-configuration");
        var unused = http.sendAsync(
                        HttpRequest.newBuilder(description)
                                .timeout(OidcTenants.TIMEOUT)
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .thenApply(this::faultOf)
                .exceptionally(
                        failure -> Optional.of(unreached(Objects.requireNonNullElse(failure.getCause(), failure))))
                .thenAccept(fault -> fault.ifPresentOrElse(this::complain, ifSound));
    }

    private Optional<String> faultOf(HttpResponse<String> response) {
        if (response.statusCode() != 200) {
            return Optional.of("answers " + response.statusCode() + " at " + response.uri());
        }
        try {
            String named =
                    new ObjectMapper().readTree(response.body()).path("issuer").asText();
            return named.equals(issuer.toString())
                    ? Optional.empty()
                    : Optional.of("calls itself '" + named + "', and issuer must be spelt exactly so");
        } catch (JacksonException e) {
            return Optional.of("answers with something other than JSON at " + response.uri());
        }
    }

    private static String unreached(Throwable cause) {
        if (cause instanceof SSLException) {
            return "has no secure connection to offer (caFile trusts a private CA): " + cause.getMessage();
        }
        return cause instanceof ConnectException ? "cannot be reached" : "does not answer: " + cause.getMessage();
    }

    private void complain(String fault) {
        LOG.warn(Printable.of("The sign-on provider " + issuer + " " + fault
                + ". Docket tries again when it is needed, and its own tokens work meanwhile"));
    }
}

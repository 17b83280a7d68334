package dev.docket.http.access;

import com.fasterxml.jackson.core.JacksonException;
import dev.docket.format.access.SignOnSettings;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.model.Printable;
import dev.docket.model.Text;
import io.quarkus.oidc.OIDCException;
import io.vertx.core.VertxException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jose4j.jwt.consumer.ErrorCodes;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.lang.UnresolvableKeyException;

/** Words the failures of Quarkus OIDC. The messages of its JWT library can quote a whole token, so they are never passed on. */
final class SignOnFailures {
    /** The request has neither a token nor a sign-in that this browser began. */
    static final class NothingSent extends RuntimeException {
        NothingSent() {
            super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        }
    }

    /** Quarkus makes the body of the token endpoint's refusal the message of an exception. */
    private static final Pattern OAUTH_ERROR = Pattern.compile("\"error\"\\s*:\\s*\"(\\w+)\"");

    private static final Set<String> PASSING_ERRORS = Set.of("server_error", "temporarily_unavailable");

    private final SignOnSettings settings;
    private final ProviderCheck provider;

    SignOnFailures(SignOnSettings settings, ProviderCheck provider) {
        this.settings = settings;
        this.provider = provider;
    }

    HttpProblem ofBearer(Throwable failure) {
        return isOutage(failure)
                ? new HttpProblem(
                        ProblemType.PROVIDER_UNAVAILABLE,
                        "The sign-on provider does not answer, so this token cannot be checked. The server's own tokens still work.")
                : new HttpProblem(
                        ProblemType.UNAUTHORIZED, "This token " + faultOf(failure, settings.audience()) + ".");
    }

    /** Not a 503, so that the console asks for a token of the server's own. */
    static HttpProblem sessionUnchecked() {
        return new HttpProblem(
                ProblemType.UNAUTHORIZED,
                "The sign-on provider does not answer, so your session cannot be checked. It goes on when the provider is back.");
    }

    static HttpProblem sessionEnded() {
        return new HttpProblem(ProblemType.UNAUTHORIZED, "Your session has ended. Sign in again.");
    }

    /** For the log. */
    String ofSignIn(Throwable failure) {
        return oauthError(failure)
                .map(error -> "the provider answered " + error
                        + (error.contains("client") ? "; check clientId and clientSecretFile" : ""))
                .orElseGet(() -> "the ID token " + faultOf(failure, List.of(settings.clientId())));
    }

    /** Whether the provider is at fault, which is then logged. */
    boolean isOutage(Throwable failure) {
        if (ExceptionUtils.indexOfType(failure, UnresolvableKeyException.class) >= 0) {
            // The keys were not asked for again if that has only just failed.
            return provider.failedWithin(OidcTenants.KEY_REFRESH);
        }
        if (ExceptionUtils.indexOfType(failure, InvalidJwtException.class) >= 0
                || oauthError(failure)
                        .filter(error -> !PASSING_ERRORS.contains(error))
                        .isPresent()) {
            return false;
        }
        boolean outage = ExceptionUtils.stream(failure).anyMatch(SignOnFailures::isOfACall);
        if (outage) {
            provider.failed(StringUtils.abbreviate(ExceptionUtils.getRootCauseMessage(failure), 300));
        }
        return outage;
    }

    /**
     * Quarkus replaces the failure of a call for tokens by its cause, which for a timeout is null. Its one OIDCException that is not
     * about a call refuses a refresh token that was sent as a bearer token.
     */
    private static boolean isOfACall(Throwable cause) {
        return (cause instanceof IOException && !(cause instanceof JacksonException))
                || cause instanceof TimeoutException
                || cause instanceof VertxException
                || cause instanceof NullPointerException
                || (cause instanceof OIDCException
                        && !String.valueOf(cause.getMessage()).startsWith("Refresh token"));
    }

    private static Optional<String> oauthError(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .filter(OIDCException.class::isInstance)
                .flatMap(cause ->
                        OAUTH_ERROR.matcher(String.valueOf(cause.getMessage())).results())
                .map(match -> match.group(1))
                .findFirst();
    }

    private String faultOf(Throwable failure, List<String> audience) {
        InvalidJwtException invalid = ExceptionUtils.throwableOfType(failure, InvalidJwtException.class);
        if (invalid == null) {
            return "is not one that the provider has signed for this use";
        }
        if (ExceptionUtils.indexOfType(failure, UnresolvableKeyException.class) >= 0
                || invalid.hasErrorCode(ErrorCodes.SIGNATURE_INVALID)
                || invalid.hasErrorCode(ErrorCodes.SIGNATURE_MISSING)) {
            return "is not signed with a key of " + settings.issuer();
        }
        if (invalid.hasErrorCode(ErrorCodes.ISSUER_INVALID) || invalid.hasErrorCode(ErrorCodes.ISSUER_MISSING)) {
            return "does not have the issuer " + settings.issuer();
        }
        if (invalid.hasErrorCode(ErrorCodes.AUDIENCE_INVALID) || invalid.hasErrorCode(ErrorCodes.AUDIENCE_MISSING)) {
            return "is not meant for this server, whose audience is "
                    + Text.list(audience.stream().map(Printable::quoted).toList(), "or");
        }
        if (invalid.hasExpired()) {
            return "has expired. Get a new one from the provider";
        }
        if (invalid.hasErrorCode(ErrorCodes.NOT_YET_VALID)) {
            return "is not valid yet. Compare the clocks of the server and the provider";
        }
        if (invalid.hasErrorCode(ErrorCodes.EXPIRATION_MISSING) || invalid.hasErrorCode(ErrorCodes.ISSUED_AT_MISSING)) {
            return "lacks the claim exp or iat";
        }
        return "is not one that the provider has signed for this use";
    }
}

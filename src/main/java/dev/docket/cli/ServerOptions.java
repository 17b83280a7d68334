package dev.docket.cli;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docket.http.AdminToken;
import dev.docket.http.Certificates;
import dev.docket.model.Problem;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a running server, and the calls to it. A call that is not answered with 2xx throws {@link Failure}. */
final class ServerOptions {
    private static final String SERVER_VARIABLE = "DOCKET_SERVER";
    private static final String TOKEN_VARIABLE = "DOCKET_TOKEN";
    private static final String DEFAULT_SERVER = "http://127.0.0.1:8080";
    private static final Duration TO_CONNECT = Duration.ofSeconds(10);
    private static final Duration TO_ANSWER = Duration.ofMinutes(5);
    private static final List<String> LOOPBACK = List.of("127.0.0.1", "localhost", "[::1]");

    @Option(
            names = "--server",
            paramLabel = "URL",
            description =
                    "The server. Default: " + SERVER_VARIABLE + " in the environment, or else " + DEFAULT_SERVER + ".")
    private @Nullable String server;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "A file with your token. Default: " + TOKEN_VARIABLE
                    + " in the environment, or else the admin token.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--ca-file",
            paramLabel = "FILE",
            description = "PEM certificates to trust for an https server, in place of the system's.")
    private @Nullable Path caFile;

    @Mixin
    private final AdminOptions admin = new AdminOptions();

    private @Nullable HttpClient client;

    JsonNode get(String path) {
        return send(request(path), token());
    }

    /** {@code body} is JSON or YAML, or empty. An answer without a body comes as an empty object. */
    JsonNode post(String path, byte[] body) {
        return send(request(path).POST(HttpRequest.BodyPublishers.ofByteArray(body)), token());
    }

    JsonNode postAsAdmin(String path) {
        Optional<AdminToken> token =
                tokenInFile().or(admin::givenToken).or(this::tokenInGivenData).or(this::token);
        if (token.isEmpty()) {
            throw new Failure(
                    ExitCode.BAD_INPUT,
                    "this needs the server's admin token: give its --data or --admin-token-file, or set "
                            + AdminOptions.TOKEN_VARIABLE);
        }
        return send(request(path).POST(HttpRequest.BodyPublishers.noBody()), token);
    }

    private URI url() {
        String text =
                server != null ? server : AdminOptions.variable(SERVER_VARIABLE).orElse(DEFAULT_SERVER);
        try {
            URI url = new URI(text.strip().replaceAll("/+$", ""));
            if (url.getHost() != null
                    && url.getPort() <= ServeCommand.HIGHEST_PORT
                    && String.valueOf(url.getScheme()).matches("https?")) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw notAUrl(text);
        }
        throw notAUrl(text);
    }

    private Failure notAUrl(String text) {
        String source = server != null ? "--server" : SERVER_VARIABLE;
        return new Failure(ExitCode.BAD_INPUT, source + " takes a URL such as " + DEFAULT_SERVER + ", not " + text);
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url() + path)).timeout(TO_ANSWER);
    }

    private Optional<AdminToken> token() {
        return tokenInFile()
                .or(() -> AdminOptions.tokenIn(TOKEN_VARIABLE))
                .or(admin::givenToken)
                .or(this::tokenInGivenData)
                .or(this::tokenOfLocalServer);
    }

    private Optional<AdminToken> tokenInFile() {
        return Optional.ofNullable(tokenFile).map(AdminToken::in).or(admin::tokenInFile);
    }

    private Optional<AdminToken> tokenInGivenData() {
        return admin.givenData().flatMap(ServerOptions::tokenKeptIn);
    }

    /** Unasked, a local server's token must never go to another machine. */
    private Optional<AdminToken> tokenOfLocalServer() {
        return admin.givenData().isEmpty() && LOOPBACK.contains(url().getHost())
                ? tokenKeptIn(AdminOptions.defaultData(url().getPort()))
                : Optional.empty();
    }

    private static Optional<AdminToken> tokenKeptIn(Path data) {
        return Optional.of(data.resolve(AdminOptions.TOKEN_FILE))
                .filter(Files::isReadable)
                .map(AdminToken::in);
    }

    private HttpClient client() {
        if (client == null) {
            HttpClient.Builder builder =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TO_CONNECT);
            if (caFile != null) {
                builder.sslContext(Certificates.trusting(caFile));
            }
            client = builder.build();
        }
        return client;
    }

    private JsonNode send(HttpRequest.Builder request, Optional<AdminToken> token) {
        token.ifPresent(secret -> request.header("Authorization", secret.authorization()));
        try {
            HttpResponse<String> response = client().send(request.build(), HttpResponse.BodyHandlers.ofString());
            int status = response.statusCode();
            JsonNode body = new ObjectMapper().readTree(status == 204 ? "{}" : response.body());
            if (status == 401) {
                throw unauthorized(token.isPresent());
            }
            if (status / 100 != 2 || !body.isObject()) {
                throw refusal(status, body);
            }
            return body;
        } catch (JacksonException e) {
            throw new Failure(ExitCode.BAD_INPUT, "what answers at " + url() + " is not Docket");
        } catch (ConnectException e) {
            throw new Failure(ExitCode.BAD_INPUT, "no server answers at " + url() + "; name yours with --server");
        } catch (SSLException e) {
            throw new Failure(ExitCode.BAD_INPUT, "no secure connection to " + url() + ": " + e.getMessage())
                    .withHint(
                            "the server must use TLS, with a certificate for that name; --ca-file trusts a private CA");
        } catch (IOException | InterruptedException e) {
            var failure = new Failure(ExitCode.FAULT, "no answer from " + url() + ": " + e.getMessage());
            throw url().getScheme().equals("http")
                    ? failure.withHint("if the server uses TLS, write https://")
                    : failure;
        }
    }

    private Failure unauthorized(boolean tokenSent) {
        String what = tokenSent ? " did not accept the token" : " needs a token";
        return new Failure(ExitCode.BAD_INPUT, url() + what + "; give yours with --token-file or " + TOKEN_VARIABLE);
    }

    private Failure refusal(int status, JsonNode problem) {
        ExitCode code =
                switch (problem.at("/failure/stage").asText()) {
                    case "" -> status >= 500 ? ExitCode.FAULT : ExitCode.BAD_INPUT;
                    case "store" -> ExitCode.FAULT;
                    case "test" -> ExitCode.TEST_FAILED;
                    default -> ExitCode.BAD_RULES;
                };
        List<String> lines = new ArrayList<>();
        for (JsonNode error : problem.path("errors")) {
            lines.add("docket: "
                    + new Problem(
                            null,
                            error.path("line").asInt(),
                            error.path("path").asText(),
                            error.path("message").asText()));
        }
        String detail = problem.path("detail").asText(url() + " answered with status " + status);
        return new Failure(code, lines.isEmpty() ? ("docket: " + detail).lines().toList() : lines);
    }
}

package dev.docket.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.ExitCode;
import dev.docket.http.access.Certificates;
import dev.docket.http.access.Token;
import dev.docket.model.Printable;
import dev.docket.model.Problem;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Calls a running server. A call that is not answered with 2xx throws {@link CommandFailure}. */
final class ApiClient {
    private static final Duration TO_CONNECT = Duration.ofSeconds(10);
    private static final Duration TO_ANSWER = Duration.ofMinutes(5);

    /** A checkpoint of a group's history is one very long string. */
    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .build();

    private final URI url;
    private final HttpClient http;

    ApiClient(URI url, @Nullable Path caFile) {
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TO_CONNECT);
        if (caFile != null) {
            builder.sslContext(Certificates.trusting(caFile));
        }
        this.url = url;
        this.http = builder.build();
    }

    /** For a path as well as a query, which a plus sign for a space is not. */
    static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** One more part of a query, or nothing for null. */
    static String parameter(String name, @Nullable Object value) {
        return value == null ? "" : "&" + name + "=" + encoded(value.toString());
    }

    /** A server's answer. */
    record Reply(JsonNode body, HttpHeaders headers) {}

    Reply get(String path, Optional<Token> token) {
        return send(request(path), token);
    }

    /** {@code body} is JSON or YAML, or empty. An answer without a body comes as an empty object. */
    JsonNode call(String method, String path, byte[] body, Map<String, String> headers, Optional<Token> token) {
        HttpRequest.Builder request = request(path).method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(request::header);
        return send(request, token).body();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path)).timeout(TO_ANSWER);
    }

    private Reply send(HttpRequest.Builder request, Optional<Token> token) {
        token.ifPresent(secret -> request.header("Authorization", secret.authorization()));
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            int status = response.statusCode();
            JsonNode body = MAPPER.readTree(status == 204 ? "{}" : response.body());
            if (status == 401) {
                throw unauthorized(token.isPresent(), body);
            }
            if (status / 100 != 2 || !body.isObject()) {
                throw refusal(status, body);
            }
            return new Reply(body, response.headers());
        } catch (JacksonException e) {
            throw new CommandFailure(ExitCode.BAD_INPUT, "what answers at " + url + " is not Docket");
        } catch (ConnectException e) {
            throw new CommandFailure(ExitCode.BAD_INPUT, "no server answers at " + url + "; name yours with --server");
        } catch (SSLException e) {
            throw new CommandFailure(ExitCode.BAD_INPUT, "no secure connection to " + url + ": " + e.getMessage())
                    .withHint(
                            "the server must use TLS, with a certificate for that name; --ca-file trusts a private CA");
        } catch (IOException | InterruptedException e) {
            var failure = new CommandFailure(ExitCode.FAULT, "no answer from " + url + ": " + e.getMessage());
            throw url.getScheme().equals("http") ? failure.withHint("if the server uses TLS, write https://") : failure;
        }
    }

    private CommandFailure unauthorized(boolean tokenSent, JsonNode problem) {
        String why = Printable.of(problem.path("detail").asText()).replaceFirst("\\.$", "");
        String what =
                tokenSent ? " did not accept the token" + (why.isEmpty() ? "" : " (" + why + ")") : " needs a token";
        return new CommandFailure(
                ExitCode.BAD_INPUT, url + what + "; give yours with --token-file or " + ServerOptions.TOKEN_VARIABLE);
    }

    private CommandFailure refusal(int status, JsonNode problem) {
        ExitCode code =
                switch (problem.at("/failure/stage").asText()) {
                    case "" -> status >= 500 ? ExitCode.FAULT : ExitCode.BAD_INPUT;
                    case "store" -> ExitCode.FAULT;
                    case "test", "history" -> ExitCode.TEST_FAILED;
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
        String detail = problem.path("detail").asText(url + " answered with status " + status);
        return new CommandFailure(
                code, lines.isEmpty() ? ("docket: " + detail).lines().toList() : lines);
    }
}

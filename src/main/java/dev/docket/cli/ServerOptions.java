package dev.docket.cli;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docket.http.AdminToken;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a running server, and the calls to it. */
final class ServerOptions {
    private static final Duration TO_CONNECT = Duration.ofSeconds(10);
    private static final Duration TO_ANSWER = Duration.ofMinutes(5);
    private static final List<String> LOOPBACK = List.of("127.0.0.1", "localhost", "[::1]");

    @Option(names = "--server", paramLabel = "URL", description = "The server. Default: ${DEFAULT-VALUE}.")
    private URI url = URI.create("http://127.0.0.1:8080");

    @Mixin
    private final AdminOptions admin = new AdminOptions();

    JsonNode get(String path) {
        return send(request(path));
    }

    JsonNode postAsAdmin(String path) {
        return send(request(path)
                .header("Authorization", token().authorization())
                .POST(HttpRequest.BodyPublishers.noBody()));
    }

    private HttpRequest.Builder request(String path) {
        if (url.getHost() == null
                || url.getPort() > ServeCommand.HIGHEST_PORT
                || !String.valueOf(url.getScheme()).matches("https?")) {
            throw new Failure(ExitCode.BAD_INPUT, "--server takes a URL such as http://127.0.0.1:8080, not " + url);
        }
        return HttpRequest.newBuilder(URI.create(url.toString().replaceAll("/+$", "") + path))
                .timeout(TO_ANSWER);
    }

    private AdminToken token() {
        // Unasked, a local server's token must never go to another machine.
        Optional<Path> local =
                Optional.of(AdminOptions.defaultData(url.getPort())).filter(unused -> LOOPBACK.contains(url.getHost()));
        return admin.givenToken()
                .or(() -> admin.givenData()
                        .or(() -> local.filter(data ->
                                data.resolve(AdminOptions.TOKEN_FILE).toFile().exists()))
                        .map(data -> AdminToken.in(data.resolve(AdminOptions.TOKEN_FILE))))
                .orElseThrow(() -> new Failure(
                        ExitCode.BAD_INPUT,
                        "this needs the server's admin token: give its --data or --admin-token-file, or set "
                                + AdminOptions.TOKEN_VARIABLE));
    }

    private JsonNode send(HttpRequest.Builder request) {
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(TO_CONNECT)
                .build();
        try {
            HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
            JsonNode body = new ObjectMapper().readTree(response.body());
            if (response.statusCode() != 200 || !body.isObject()) {
                throw refusal(response.statusCode(), body);
            }
            return body;
        } catch (JacksonException e) {
            throw new Failure(ExitCode.BAD_INPUT, "what answers at " + url + " is not Docket");
        } catch (ConnectException e) {
            throw new Failure(ExitCode.BAD_INPUT, "no server answers at " + url + "; name yours with --server");
        } catch (IOException | InterruptedException e) {
            throw new Failure(ExitCode.FAULT, "no answer from " + url + ": " + e.getMessage());
        }
    }

    private Failure refusal(int status, JsonNode problem) {
        ExitCode code =
                switch (problem.at("/failure/stage").asText()) {
                    case "" -> status >= 500 ? ExitCode.FAULT : ExitCode.BAD_INPUT;
                    case "store" -> ExitCode.FAULT;
                    case "test" -> ExitCode.TEST_FAILED;
                    default -> ExitCode.BAD_RULES;
                };
        String detail = status == 401
                ? url + " did not accept the admin token"
                : problem.path("detail").asText(url + " answered with status " + status);
        return new Failure(code, ("docket: " + detail).lines().toList());
    }
}

package dev.docket.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.server.AdminOptions;
import dev.docket.cli.server.ServeCommand;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.ExitCode;
import dev.docket.http.access.Token;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a running server, and the token that each call to it takes. */
final class ServerOptions {
    private static final String SERVER_VARIABLE = "DOCKET_SERVER";
    static final String TOKEN_VARIABLE = "DOCKET_TOKEN";
    private static final String DEFAULT_SERVER = "http://127.0.0.1:8080";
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

    private @Nullable ApiClient client;

    JsonNode get(String path) {
        return reply(path).body();
    }

    ApiClient.Reply reply(String path) {
        return client().get(path, token());
    }

    JsonNode call(String method, String path, byte[] body, Map<String, String> headers) {
        return client().call(method, path, body, headers, token());
    }

    JsonNode postAsAdmin(String path) {
        Optional<Token> token =
                tokenInFile().or(admin::givenToken).or(this::tokenInGivenData).or(this::token);
        if (token.isEmpty()) {
            throw new CommandFailure(
                    ExitCode.BAD_INPUT,
                    "this needs the server's admin token: give its --data or --admin-token-file, or set "
                            + AdminOptions.TOKEN_VARIABLE);
        }
        return client().call("POST", path, new byte[0], Map.of(), token);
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

    private CommandFailure notAUrl(String text) {
        String source = server != null ? "--server" : SERVER_VARIABLE;
        return new CommandFailure(
                ExitCode.BAD_INPUT, source + " takes a URL such as " + DEFAULT_SERVER + ", not " + text);
    }

    private Optional<Token> token() {
        return tokenInFile()
                .or(() -> AdminOptions.tokenIn(TOKEN_VARIABLE))
                .or(admin::givenToken)
                .or(this::tokenInGivenData)
                .or(this::tokenOfLocalServer);
    }

    private Optional<Token> tokenInFile() {
        return Optional.ofNullable(tokenFile).map(Token::in).or(admin::tokenInFile);
    }

    private Optional<Token> tokenInGivenData() {
        return admin.givenData().flatMap(ServerOptions::tokenKeptIn);
    }

    /** Unasked, a local server's token must never go to another machine. */
    private Optional<Token> tokenOfLocalServer() {
        return admin.givenData().isEmpty() && LOOPBACK.contains(url().getHost())
                ? tokenKeptIn(AdminOptions.defaultData(url().getPort()))
                : Optional.empty();
    }

    private static Optional<Token> tokenKeptIn(Path data) {
        return Optional.of(data.resolve(AdminOptions.TOKEN_FILE))
                .filter(Files::isReadable)
                .map(Token::in);
    }

    private ApiClient client() {
        if (client == null) {
            client = new ApiClient(url(), caFile);
        }
        return client;
    }
}

package dev.docket.cli;

import dev.docket.http.LiveRules;
import dev.docket.http.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Answer POST /v1/decisions over HTTP until stopped.")
final class ServeCommand implements Callable<ExitCode> {
    private static final int HIGHEST_PORT = 65_535;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port to listen on; 0 takes any free one. Default: ${DEFAULT-VALUE}.")
    private int port = 8080;

    @Option(names = "--host", paramLabel = "H", description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
    private String host = "127.0.0.1";

    @Mixin
    private final RuleOptions rules = new RuleOptions();

    @Option(names = "--data", paramLabel = "DIR", description = "The folder for the server's state. It keeps none yet.")
    private @Nullable Path data;

    private final Environment environment;

    ServeCommand(Environment environment) {
        this.environment = environment;
    }

    @Override
    public ExitCode call() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new Failure(ExitCode.BAD_INPUT, "--port must be from 0 to " + HIGHEST_PORT + ", not " + port);
        }
        if (data != null && Files.exists(data) && !Files.isDirectory(data)) {
            throw new Failure(ExitCode.BAD_INPUT, "--data must name a folder, and " + data + " is a file");
        }
        try {
            Server server = Server.at(host, port);
            server.run(new LiveRules(rules.startCompiling(environment).join()));
            return ExitCode.DONE;
        } catch (IOException e) {
            throw new Failure(
                    ExitCode.BAD_INPUT,
                    "cannot listen on %s port %d: %s; choose another with --host or --port"
                            .formatted(host, port, e.getMessage()));
        }
    }
}

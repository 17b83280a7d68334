package dev.docket.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.server.AdminOptions;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.ExitCode;
import dev.docket.model.Printable;
import dev.docket.model.Spelling;
import dev.docket.model.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a resource group on a running server, and the calls under its path. */
public final class GroupOptions {
    private static final String GROUPS = "/v1/groups";
    private static final String VARIABLE = "DOCKET_GROUP";
    private static final String DEFAULT = "default";
    private static final int MOST_NAMED = 10;

    @Option(
            names = {"-g", "--group"},
            paramLabel = "NAME",
            description =
                    "The resource group. Default: " + VARIABLE + " in the environment, or else '" + DEFAULT + "'.")
    private @Nullable String group;

    @Mixin
    private final ServerOptions server = new ServerOptions();

    /** Whether the command line itself names a group. */
    public boolean isGiven() {
        return group != null;
    }

    public String name() {
        return group != null ? group : AdminOptions.variable(VARIABLE).orElse(DEFAULT);
    }

    String path() {
        return GROUPS + "/" + ApiClient.encoded(name());
    }

    /** Asked first, so that a later "not found" can only be about a job. */
    void requireExists() {
        List<String> known = server.get(GROUPS).findValuesAsText("name");
        if (!known.contains(name())) {
            String missing = "there is no group " + Printable.quoted(name()) + Spelling.hint(name(), known);
            throw new CommandFailure(ExitCode.BAD_INPUT, missing)
                    .withHint(
                            known.isEmpty()
                                    ? "the server has none yet; an admin makes one with PUT " + path()
                                    : "the server has %s; choose with --group or %s"
                                            .formatted(Text.some(known, MOST_NAMED), VARIABLE));
        }
    }

    /** Throws {@link CommandFailure} unless the server has the group. */
    public RemoteGroup connect() {
        requireExists();
        return new RemoteGroup(server, path());
    }

    JsonNode get(String route) {
        return server.get(path() + route);
    }

    JsonNode post(String route, byte[] body) {
        return post(route, body, Map.of());
    }

    JsonNode post(String route, byte[] body, Map<String, String> headers) {
        return server.call("POST", path() + route, body, headers);
    }

    JsonNode patch(String route, byte[] body) {
        return server.call("PATCH", path() + route, body, Map.of());
    }
}

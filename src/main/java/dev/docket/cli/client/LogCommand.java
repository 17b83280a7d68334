package dev.docket.cli.client;

import static dev.docket.cli.client.ApiClient.parameter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.Environment;
import dev.docket.cli.shell.ExitCode;
import dev.docket.cli.shell.TimeArguments;
import dev.docket.model.Printable;
import dev.docket.model.Text;
import dev.docket.output.Columns;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "log", description = "List a resource group's decisions, oldest first.")
public final class LogCommand extends GroupCommand {
    private static final int LARGEST_PAGE = 1000;

    @Option(names = "--job", paramLabel = "ID", description = "Only this job's.")
    private @Nullable String job;

    @Option(names = "--tenant", paramLabel = "NAME", description = "Only those about this tenant's jobs.")
    private @Nullable String tenant;

    @Option(names = "--user", paramLabel = "NAME", description = "Only those about this user's jobs.")
    private @Nullable String user;

    @Option(
            names = "--node",
            paramLabel = "NAME",
            description = "Only those that start, stop or keep a place for a job on this node.")
    private @Nullable String node;

    @Option(names = "--action", paramLabel = "ACTION,...", description = "Only these actions, as in preempt,stop.")
    private @Nullable String action;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            converter = TimeArguments.Past.class,
            description = "From this time on, as in 2026-03-03T14:00Z, or 2h for two hours ago.")
    private @Nullable Instant since;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            converter = TimeArguments.Past.class,
            description = "Before this time.")
    private @Nullable Instant until;

    @Option(names = "--limit", paramLabel = "N", description = "The most entries to list. Default: ${DEFAULT-VALUE}.")
    private int limit = LARGEST_PAGE;

    public LogCommand(Environment environment) {
        super(environment);
    }

    @Override
    public ExitCode call() {
        if (limit < 1) {
            throw new CommandFailure(ExitCode.BAD_INPUT, "--limit must be at least 1, not " + limit);
        }
        group.requireExists();
        List<JsonNode> found = entries(limit + 1L);
        List<JsonNode> shown = found.stream().limit(limit).toList();
        print(() -> table(shown), listing("decisions", shown).put("truncated", found.size() > limit));
        if (found.isEmpty()) {
            remark("no entry in the log of group " + Printable.quoted(group.name()) + " matches");
        } else if (found.size() > limit) {
            remark("only the first " + limit + " entries are listed; --limit allows more, and --since begins later");
        }
        return ExitCode.DONE;
    }

    private List<JsonNode> entries(long enough) {
        String route = "/decisions?limit=" + LARGEST_PAGE + parameter("job", job) + parameter("tenant", tenant)
                + parameter("user", user) + parameter("node", node) + parameter("action", action)
                + parameter("since", since) + parameter("until", until);
        List<JsonNode> entries = new ArrayList<>();
        for (String after = "0"; !after.isEmpty() && entries.size() < enough; ) {
            JsonNode page = group.get(route + parameter("after", after));
            page.path("decisions").forEach(entries::add);
            after = page.path("next").asText();
        }
        return entries;
    }

    private static String table(List<JsonNode> entries) {
        Columns table = new Columns();
        table.add("SEQ", "TIME", "JOB", "ACTION", "WHERE OR WHY");
        for (JsonNode entry : entries) {
            table.add(
                    entry.path("seq").asText(),
                    Instant.parse(entry.path("time").asText())
                            .truncatedTo(ChronoUnit.SECONDS)
                            .toString(),
                    entry.path("job").asText(),
                    entry.path("action").asText(),
                    whereOrWhy(entry)
                            + (entry.has("message")
                                    ? ": " + entry.path("message").asText()
                                    : ""));
        }
        return entries.isEmpty() ? "" : table.render();
    }

    private static String whereOrWhy(JsonNode entry) {
        if (entry.has("reason")) {
            return entry.at("/reason/code").asText() + ": "
                    + entry.at("/reason/message").asText();
        }
        return entry.has("placements")
                ? Text.some(
                        entry.path("placements").findValuesAsText("node").stream()
                                .distinct()
                                .toList(),
                        5)
                : entry.path("outcome").asText();
    }
}

package dev.docket.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.Environment;
import dev.docket.cli.shell.ExitCode;
import dev.docket.document.BadValue;
import dev.docket.document.Durations;
import dev.docket.model.Printable;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "update", description = "Change the time limit, the priority or the tags of a resource group's jobs.")
public final class UpdateCommand extends EachJobCommand {
    private static final String NONE = "none";

    @Option(
            names = "--time-limit",
            paramLabel = "DURATION",
            description = "The whole limit, such as 4h, or +30m for so much more, or none.")
    private @Nullable String timeLimit;

    @Option(
            names = "--priority",
            paramLabel = "N",
            description = "On the policy's scale, or none for the policy's own.")
    private @Nullable String priority;

    @Option(names = "--tag", paramLabel = "KEY=VALUE", description = "A tag to set. May be repeated.")
    private List<String> tags = new ArrayList<>();

    @Option(names = "--remove-tag", paramLabel = "KEY", description = "A tag to remove. May be repeated.")
    private List<String> removedTags = new ArrayList<>();

    private final ObjectNode patch = JsonNodeFactory.instance.objectNode();
    private @Nullable Duration extension;

    public UpdateCommand(Environment environment) {
        super(environment);
    }

    @Override
    public ExitCode call() {
        if (timeLimit != null && timeLimit.matches("\\+?\\d+")) {
            // Docket would read seconds, and Slurm reads minutes.
            throw new CommandFailure(
                    ExitCode.BAD_INPUT, "--time-limit: give a unit, as in " + timeLimit + "m or " + timeLimit + "s");
        }
        putOrClear("timeLimit", timeLimit);
        putOrClear("priority", priority);
        removedTags.forEach(key -> patch.withObjectProperty("tags").putNull(key));
        tags.forEach(tag -> JobOptions.putPair(patch.withObjectProperty("tags"), "--tag", tag));
        if (patch.isEmpty()) {
            throw new CommandFailure(
                    ExitCode.BAD_INPUT, "say what to change, with --time-limit, --priority, --tag or --remove-tag");
        }
        if (timeLimit != null && timeLimit.startsWith("+")) {
            extension = extensionIn(timeLimit);
        }
        return super.call();
    }

    @Override
    JsonNode change(String route) {
        if (extension != null) {
            patch.put("timeLimit", limitOf(group.get(route)).plus(extension).toString());
        }
        try {
            return group.patch(route, patch.toString().getBytes(StandardCharsets.UTF_8));
        } catch (CommandFailure refusal) {
            throw Mistakes.located(refusal, Mistakes::inOptions);
        }
    }

    @Override
    String table(List<JsonNode> changed) {
        return JobsTable.settings(changed);
    }

    @Override
    String adviceOnRepeating() {
        return extension == null ? super.adviceOnRepeating() : "a repeat of the command could extend a limit twice";
    }

    private void putOrClear(String key, @Nullable String value) {
        if (value != null) {
            patch.put(key, value.equals(NONE) ? null : JobOptions.filled(key, value));
        }
    }

    private static Duration extensionIn(String text) {
        try {
            return Durations.timeLimit(text.substring(1));
        } catch (BadValue wrong) {
            throw new CommandFailure(
                    ExitCode.BAD_INPUT, "--time-limit: " + Printable.quoted(text) + " " + wrong.getMessage());
        }
    }

    private static Duration limitOf(JsonNode job) {
        if (!job.has("timeLimit")) {
            throw new CommandFailure(
                    ExitCode.BAD_INPUT,
                    "job " + Printable.quoted(job.path("id").asText()) + " has no time limit to extend");
        }
        return Duration.parse(job.path("timeLimit").asText());
    }
}

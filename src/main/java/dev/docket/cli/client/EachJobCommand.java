package dev.docket.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.Environment;
import dev.docket.cli.shell.ExitCode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import picocli.CommandLine.Parameters;

/** Makes one call for each of the jobs that the command line names. */
abstract class EachJobCommand extends GroupCommand {
    @Parameters(
            paramLabel = "ID",
            arity = "1..*",
            description = "A job that the server refuses does not stop the rest.")
    private List<String> ids = new ArrayList<>();

    EachJobCommand(Environment environment) {
        super(environment);
    }

    /** Returns the job as it then is. {@code route} is the job's, under its group. */
    abstract JsonNode change(String route);

    String table(List<JsonNode> changed) {
        return JobsTable.render(changed, Instant.now());
    }

    /** What to tell someone whose call got no answer. */
    String adviceOnRepeating() {
        return "it is safe to repeat the command";
    }

    @Override
    public ExitCode call() {
        if (ids.stream().anyMatch(String::isBlank)) {
            throw new CommandFailure(ExitCode.BAD_INPUT, "an ID is empty, so no job was changed");
        }
        group.requireExists();
        List<JsonNode> changed = new ArrayList<>();
        ExitCode outcome = ExitCode.DONE;
        for (String id : new LinkedHashSet<>(ids)) {
            try {
                changed.add(change("/jobs/" + ApiClient.encoded(id)));
            } catch (CommandFailure refusal) {
                outcome = refusal.report(terminal);
                if (outcome != ExitCode.BAD_INPUT) {
                    remark("stopped at " + id + "; " + adviceOnRepeating());
                    break;
                }
            }
        }
        print(() -> table(changed), listing("jobs", changed));
        return outcome;
    }
}

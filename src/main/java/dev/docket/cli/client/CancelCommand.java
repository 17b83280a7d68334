package dev.docket.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.shell.Environment;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "cancel", description = "End jobs of a resource group, running or not.")
public final class CancelCommand extends EachJobCommand {
    public CancelCommand(Environment environment) {
        super(environment);
    }

    @Override
    JsonNode change(String route) {
        return group.post(route + "/cancel", new byte[0]);
    }

    @Override
    String table(List<JsonNode> ended) {
        return JobsTable.states(ended);
    }
}

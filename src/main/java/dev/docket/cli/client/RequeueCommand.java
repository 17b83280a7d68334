package dev.docket.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.shell.Environment;
import picocli.CommandLine.Command;

@Command(name = "requeue", description = "Put jobs of a resource group back in the queue.")
public final class RequeueCommand extends EachJobCommand {
    public RequeueCommand(Environment environment) {
        super(environment);
    }

    @Override
    JsonNode change(String route) {
        return group.post(route + "/requeue", new byte[0]);
    }

    @Override
    String adviceOnRepeating() {
        return "see with docket queue whether it was queued again before you repeat the command";
    }
}

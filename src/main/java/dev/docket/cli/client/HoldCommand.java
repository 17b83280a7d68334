package dev.docket.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.shell.Environment;
import picocli.CommandLine.Command;

@Command(name = "hold", description = "Keep jobs of a resource group from starting until they are released.")
public final class HoldCommand extends EachJobCommand {
    public HoldCommand(Environment environment) {
        super(environment);
    }

    @Override
    JsonNode change(String route) {
        return group.post(route + "/hold", new byte[0]);
    }
}

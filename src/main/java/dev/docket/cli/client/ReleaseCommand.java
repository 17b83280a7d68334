package dev.docket.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.shell.Environment;
import picocli.CommandLine.Command;

@Command(name = "release", description = "Let jobs that are on hold start.")
public final class ReleaseCommand extends EachJobCommand {
    public ReleaseCommand(Environment environment) {
        super(environment);
    }

    @Override
    JsonNode change(String route) {
        return group.post(route + "/release", new byte[0]);
    }
}

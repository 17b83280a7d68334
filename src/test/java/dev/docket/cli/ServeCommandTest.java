package dev.docket.cli;

import static dev.docket.cli.InProcess.docket;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.engine.Rulebook;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which a server does not start. {@code ServerIT} has the rest. */
class ServeCommandTest {
    @Test
    void namesAPortInUse() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Outcome outcome = docket().run("serve", "--port", taken.getLocalPort());

            assertThat(outcome.exitCode()).isEqualTo(2);
            assertThat(outcome.err()).contains("cannot listen on 127.0.0.1 port " + taken.getLocalPort(), "--port");
        }
    }

    @Test
    void refusesBrokenRules(@TempDir Path rules) throws IOException {
        Files.writeString(rules.resolve("broken.drl"), "rule \"unfinished\" when");

        Outcome outcome = docket().compilingWith(Rulebook::compile).run("serve", "--port", 0, "--rules", rules);

        assertThat(outcome.exitCode()).isEqualTo(3);
        assertThat(outcome.err()).contains("broken.drl");
    }
}

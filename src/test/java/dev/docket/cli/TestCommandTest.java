package dev.docket.cli;

import static dev.docket.cli.InProcess.docket;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestCommandTest {
    @TempDir
    Path folder;

    @Test
    void runsTheShippedPoliciesByDefault() {
        Outcome outcome = docket().run("test");

        assertThat(outcome.out()).containsPattern("[1-9]\\d* passed, 0 failed\n$");
        assertThat(outcome.exitCode()).isZero();
    }

    @Test
    void aFailedTestExitsWithFour() throws IOException {
        Files.writeString(folder.resolve("right.test.yaml"), expecting("start"));
        Files.writeString(folder.resolve("wrong.test.yaml"), expecting("wait"));

        Outcome outcome = docket().run("test", folder);

        assertThat(outcome.out()).contains("wrong.test.yaml").endsWith("1 passed, 1 failed\n");
        assertThat(outcome.exitCode()).isEqualTo(4);
    }

    @Test
    void findingNoTestIsAFailure() {
        Outcome outcome = docket().run("test", folder);

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.err()).contains(folder.toString(), "*.test.yaml");
    }

    @Test
    void showsTheMistakesOfEveryFile() throws IOException {
        Files.writeString(folder.resolve("a.test.yaml"), "tests: [");
        Files.writeString(folder.resolve("b.test.yaml"), expecting("launch"));

        Outcome outcome = docket().run("test", folder);

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.err()).contains("a.test.yaml", "b.test.yaml");
    }

    private static String expecting(String action) {
        return """
                tests:
                  - name: one job on an empty node
                    given: {nodes: [{name: a}], jobs: [{id: j}]}
                    expect: [{job: j, action: %s}]
                """.formatted(action);
    }
}

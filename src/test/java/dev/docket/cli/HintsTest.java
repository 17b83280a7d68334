package dev.docket.cli;

import static dev.docket.cli.InProcess.docket;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The right files, given to the wrong command or option. */
class HintsTest {
    private static final String SNAPSHOT = "{nodes: [{name: n}], jobs: [{id: a}]}";

    @TempDir
    Path mine;

    @BeforeEach
    void writeALayerAndItsTest() throws IOException {
        Files.writeString(mine.resolve("closed.drl"), """
                package docket;
                import dev.docket.facts.*;
                rule "Closed" when $admission : Admission( ) then $admission.reject("closed"); end
                """);
        Files.writeString(
                mine.resolve("closed.test.yaml"),
                "tests: [{name: closed, given: %s, expect: [{job: a, action: reject}]}]".formatted(SNAPSHOT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"decide -", "explain - a", "diff - --against rules", "check", "test"})
    void aLayerGivenAsTheWholeSet(String command) {
        Outcome outcome = docket().reading(SNAPSHOT)
                .run(Stream.concat(Stream.of(command.split(" ")), Stream.of("--rules", mine))
                        .toArray());

        assertThat(outcome.err()).contains("no rule declares").containsOnlyOnce("use --add-rules " + mine);
    }

    @Test
    void aMisspeltModeUnderAWholeSetGetsNoSuchHint() {
        Outcome outcome = docket().reading("policy: {Options: {queue: fifi}}").run("decide", "-", "--rules", "rules");

        assertThat(outcome.err()).contains("no rule declares").doesNotContain("--add-rules");
    }

    @Test
    void testsRunWithoutTheRulesBesideThem() {
        Outcome outcome = docket().run("test", mine);

        assertThat(outcome.exitCode()).isEqualTo(4);
        assertThat(outcome.err()).contains("closed.drl is not among the rules", "--add-rules " + mine);
    }

    @Test
    void aTestThatFailsWithItsRulesGetsNoSuchHint() throws IOException {
        Path test = mine.resolve("closed.test.yaml");
        Files.writeString(test, Files.readString(test).replace("reject", "start"));

        Outcome outcome = docket().run("test", mine, "--add-rules", mine);

        assertThat(outcome.exitCode()).isEqualTo(4);
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void aSnapshotGivenToCheck() {
        Outcome outcome = docket().reading(SNAPSHOT).run("check", "-");

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains("this is a snapshot; use docket decide");
    }
}

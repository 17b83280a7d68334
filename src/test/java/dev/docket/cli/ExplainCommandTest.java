package dev.docket.cli;

import static dev.docket.cli.InProcess.docket;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ExplainCommandTest {
    private static final String SNAPSHOT = "policies/blocked-head.yaml";

    @Test
    void namesTheJobThatHoldsIt() {
        Outcome outcome = docket().run("explain", SNAPSHOT, "small");

        assertThat(outcome.out()).contains("held", "large");
        assertThat(outcome.exitCode()).isZero();
    }

    @Test
    void takesAPolicyAndPrintsJson() throws IOException {
        Outcome outcome =
                docket().run("explain", SNAPSHOT, "small", "--policy", "policies/ti-one/traversal.json", "-o", "json");

        assertThat(new ObjectMapper().readTree(outcome.out()).findValuesAsText("action"))
                .containsExactly("start");
    }

    @Test
    void anUnknownJobIsBadInput() {
        Outcome outcome = docket().run("explain", SNAPSHOT, "smal");

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.err()).contains(SNAPSHOT, "did you mean small?");
    }
}

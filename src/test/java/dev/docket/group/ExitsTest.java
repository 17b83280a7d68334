package dev.docket.group;

import static dev.docket.group.Site.body;
import static dev.docket.group.Site.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.format.GroupBodies;
import dev.docket.group.state.Denial;
import dev.docket.model.Grant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An executor reports every exit with one call, whatever has become of the job meanwhile. */
class ExitsTest extends OneGroupEach {
    private static final String VICTIM = "{id: a, priority: 5, resources: {devices: 4}}";
    private static final String URGENT = "{id: urgent, kind: service, priority: 0, resources: {devices: 2}}";

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, "");
    }

    @Test
    void aRunThatEndsByItselfEndsTheJobWithItsMessage() {
        submit(VICTIM);

        exited("a", 1, "{outcome: failed, message: out of memory, exitCode: 137}");
        exited("a", 1, "{outcome: succeeded}");
        restart();

        assertThat(moves()).containsExactly("start a", "finish a");
        assertThat(List.of(job("a"), entry("finish")))
                .allMatch(json -> json.get("outcome").asText().equals("failed")
                        && json.get("message").asText().equals("out of memory"));
    }

    @ParameterizedTest
    @CsvSource({"0, succeeded", "0, failed", "30, succeeded", "30, failed"})
    void aVictimRunsAgainHoweverItExits(int grace, String outcome) {
        options("gracePeriod: " + grace);
        submit(VICTIM);
        submit(URGENT);
        String report = "{outcome: " + outcome + "}";

        assertThat(List.of(exited("a", 1, report), exited("a", 1, report))).containsOnly("waiting");
        assertThat(exited("urgent", 1, "")).isEqualTo("finished");
        assertThat(exited("a", 1, report)).isEqualTo("running");
        assertThat(exited("a", 2, report)).isEqualTo("finished");
    }

    @Test
    void aJobThatTheRulesHaveStoppedHasFailed() {
        options("gracePeriod: 30, enforceTimeLimits: true");
        submit("{id: a, timeLimit: 10s}");
        site.now = in(10);
        assertThat(job("a").get("state").asText()).isEqualTo("stopping");

        exited("a", 1, "{outcome: succeeded, message: saved}");

        assertThat(job("a").get("outcome").asText()).isEqualTo("failed");
        assertThat(job("a").get("message").asText()).isEqualTo("saved");
    }

    @Test
    void aCancelledJobStaysSoAndARunThatNeverWasIsRefused() {
        submit(VICTIM);
        submit("{id: waits, resources: {devices: 9}}");
        group.cancel(Grant.ADMIN, "a").join();
        var report = new GroupBodies.Report(null, List.of());

        assertThat(exited("a", 1, "")).isEqualTo("cancelled");
        assertDenied(group.exited(Grant.ADMIN, "a", 2, report), Denial.Cause.CONFLICT, "at run 1, not 2");
        assertDenied(group.exited(Grant.ADMIN, "waits", 0, report), Denial.Cause.CONFLICT, "never started");
    }

    @Test
    void aMessageThatCannotBeKeptWholeDoesNotCostTheOutcome() {
        submit("{id: a}");
        submit("{id: b}");

        JsonNode cut = json(finish("a", "{\"outcome\": \"failed\", \"message\": \"" + "😀".repeat(90_000) + "\"}")
                .join());
        JsonNode odd = json(finish("b", "{outcome: failed, message: {code: 1}}").join());

        assertThat(cut.get("message").asText()).isEqualTo("😀".repeat(4_096));
        assertThat(odd.has("message")).isFalse();
        assertThat(List.of(cut, odd))
                .allMatch(job -> job.get("outcome").asText().equals("failed")
                        && job.at("/warnings/0").asText().startsWith("message: "));
    }

    @Test
    void aFailureThatCannotBeReadIsNotTakenForASuccess() {
        for (String report :
                List.of("outcome=failed", "{\"outcome\": \"failed\", \"message\": \"File \"x\" is lost\"}")) {
            assertThatThrownBy(() -> GroupBodies.report(body(report)))
                    .hasMessageContaining("seems to report a failure");
        }
        assertThat(GroupBodies.report(body("done, at last")).isUnclear()).isTrue();
    }

    /** Answers the job's state. */
    private String exited(String id, int run, String report) {
        return group.exited(Grant.ADMIN, id, run, GroupBodies.report(body(report)))
                .join()
                .state()
                .word();
    }
}

package dev.docket.group;

import static dev.docket.group.Site.body;
import static dev.docket.group.Site.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.Json;
import dev.docket.api.SnapshotBody;
import dev.docket.format.SnapshotReader;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.state.Denial.Cause;
import dev.docket.model.BadInput;
import dev.docket.model.Grant;
import dev.docket.model.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a group remembers: how jobs have ended, and what they have used. */
class GroupHistoryTest extends OneGroupEach {
    private static final String FAIR = "fairShare: {halfLife: 7d}, quotas: [{name: a}, {name: b}]";

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''                                  | succeeded | false
        null                                | succeeded | false
        {}                                  | succeeded | false
        {"outcome": "failed", "exitCode": 3} | failed    | false
        Outcome: FAILED                     | failed    | false
        {"exitCode": 3}                     | succeeded | true
        done                                | succeeded | true
        {"outcome": "fail                   | succeeded | true
        """)
    void aReportMayHaveAnyBody(String report, String outcome, boolean warned) {
        submit("{id: a}");

        JsonNode finished = json(finish("a", report).join());

        assertThat(finished.get("outcome").asText()).isEqualTo(outcome);
        assertThat(finished.has("warnings")).isEqualTo(warned);
        assertThat(entry("finish").get("outcome").asText()).isEqualTo(outcome);
    }

    @Test
    void anOutcomeThatIsUnknownOrContradictsTheFirstIsRefused() {
        submit("{id: a}");

        assertThatThrownBy(finish("a", "{outcome: oom}")::join)
                .hasCauseInstanceOf(BadInput.class)
                .hasMessageContaining("is not one of succeeded, failed");
        finish("a", "{outcome: failed}").join();
        finish("a", "{outcome: failed}").join();
        finish("a", "").join();
        assertDenied(finish("a", "{outcome: succeeded}"), Cause.CONFLICT, "to have failed already");
        assertThat(moves()).containsExactly("start a", "finish a");
    }

    @Test
    void jobsFollowTheOutcomesOfThoseThatTheyComeAfter() {
        submit("{id: train}");
        submit("{id: eval, after: [train]}");
        submit("{id: publish, after: [eval]}");
        submit("{id: alert, after: [{job: train, outcome: failed}]}");
        submit("{id: clean, after: [{job: publish, outcome: any}]}");
        client.patch(Grant.ADMIN, "eval", body("{priority: 2}")).join();
        assertThat(job("eval").at("/decision/reason/code").asText()).isEqualTo("dependency");
        restart();

        finish("train", "{outcome: failed}").join();
        group.cancel(Grant.ADMIN, "alert").join();

        assertThat(moves())
                .containsExactly(
                        "start train",
                        "finish train",
                        "start alert",
                        "start clean",
                        "reject eval",
                        "reject publish",
                        "cancel alert");
        assertThat(exported().get("ended").findValuesAsText("outcome"))
                .containsExactly("failed", "failed", "failed", "cancelled");
        assertThat(submit("{id: late, after: [alert]}").get("state").asText()).isEqualTo("rejected");
        assertThat(submit("{id: loop, after: [loop]}")
                        .at("/decision/reason/message")
                        .asText())
                .contains("cycle");
    }

    @Test
    void anUnknownJobUnderAfterIsAMistakeWithItsLine() {
        submit("{id: train}");

        assertThatThrownBy(client.submit(Grant.ADMIN, body("id: eval\nafter: [train, lint]"))::join)
                .hasCauseInstanceOf(BadInput.class)
                .hasMessageContaining("body:2: after[1]: unknown job \"lint\"");
    }

    @Test
    void anAwaitedJobIsKeptAndThenItsIdIsFreeOfItsOutcome() {
        client.put(body("{keep: {endedJobs: 1}}")).join();
        GroupCalls other = site.server().named(name);
        submit("{id: a, priority: 77}");
        submit("{id: b, after: [{job: a, outcome: failed}]}");
        other.get().join();
        submit("{id: filler, priority: 77}");

        assertDenied(client.submit(Grant.ADMIN, body("{id: a}")), Cause.CONFLICT, "is rejected");
        assertThat(exported().get("ended").findValuesAsText("id")).containsExactly("a", "filler");
        other.cancel(Grant.ADMIN, "b").join();
        assertDenied(group.job("a"), Cause.NOT_FOUND, "no job");
        assertThat(submit("{id: b, after: [{job: a, outcome: failed}]}")
                        .get("state")
                        .asText())
                .isEqualTo("cancelled");

        submit("{id: a}");
        assertThat(submit("{id: c, after: [a]}").get("state").asText()).isEqualTo("waiting");
        finish("a", "").join();
        assertThat(json(other.job("c").join()).get("state").asText()).isEqualTo("running");
    }

    @Test
    void aSessionForgetsTheOutcomeOfAJobThatItHasRejected() {
        client.put(body("{keep: {endedJobs: 0}}")).join();
        submit("{id: a, priority: 77}");
        submit("{id: a}");

        assertThat(submit("{id: b, after: [a]}").get("state").asText()).isEqualTo("waiting");
    }

    @Test
    void theTeamThatHasUsedLessGoesFirstAfterARestart() {
        options(FAIR);
        submit("{id: a1, tenant: a, resources: {devices: 4}}");
        submit("{id: a2, tenant: a, resources: {devices: 4}}");
        submit("{id: b1, tenant: b, resources: {devices: 4}}");
        site.now = in(7200);
        finish("a1", "").join();
        submit("{id: b2, tenant: b, resources: {devices: 4}}");
        site.now = in(3600);
        restart();

        finish("b1", "").join();

        assertThat(moves())
                .filteredOn(move -> move.startsWith("start"))
                .containsExactly("start a1", "start b1", "start b2");
        assertThat(hoursBy("tenant")).isEqualTo(Map.of("a", 8.0, "b", 4.0));
    }

    @Test
    void useIsKeptByTheTagsThatThePolicyListsAtTheTime() {
        GroupCalls other = site.server().named(name);
        submit("{id: a, user: " + "u".repeat(9000) + ", tags: {Project: X}, resources: {devices: 2}}");
        site.now = in(1800);
        other.get().join();
        options("usageTags: [project]");
        site.now = in(3600);

        assertThat(hoursBy("tags")).isEqualTo(Map.of("", 1.0, "{\"project\":\"x\"}", 2.0));
        assertThat(other.copy().join().snapshot()).isEqualTo(group.copy().join().snapshot());
    }

    @Test
    void anImportedJobCountsFromItsStartOnEveryServer() {
        submit("{id: own, tenant: a, resources: {devices: 1}}");
        GroupCalls other = site.server().named(name);
        other.copy().join();

        submit(
                "{id: old, tenant: a, history: {runs: 3}, resources: {devices: 2}, running: {since: %s, placements: [{node: n1, devices: [2, 3]}]}}"
                        .formatted(in(-5 * 86_400)));
        assertThat(json(finish("old", "").join()).get("runs").asInt()).isEqualTo(3);

        group = other;
        assertThat(hoursBy("tenant")).isEqualTo(Map.of("a", 240.0));
    }

    @Test
    void useIsForgottenAfter400DaysAndWithItsGroup() {
        GroupCalls other = site.server().named(name);
        submit("{id: old, tenant: a, resources: {devices: 1}}");
        site.now = in(60);
        finish("old", "").join();
        other.get().join();
        site.now = in(402 * 86_400);
        submit("{id: new, tenant: b, resources: {devices: 1}}");
        site.now = in(3600);

        assertThat(hoursBy("tenant")).containsOnlyKeys("b");
        assertThat(other.copy().join().snapshot()).isEqualTo(group.copy().join().snapshot());
        group.delete(true).join();
        client.put(body("{}")).join();
        restart();
        assertThat(exported().has("usage")).isFalse();
    }

    @Test
    void theSmallestUseIsReadBackFromTheExport() {
        submit("{id: a, resources: {devices: 0.01}}");
        site.now = site.now.plusMillis(1);
        restart();

        GroupCalls.Copy copy = group.copy().join();
        String text = Json.text(SnapshotBody.of(copy.snapshot(), copy.policy()));

        site.now = site.now.plusMillis(999);
        assertThat(text).contains("deviceHours");
        Snapshot read = SnapshotReader.read(body(text), null, Instant.EPOCH).snapshot();
        assertThat(read.toBuilder().past(read.past().withDefaultsGiven()).build())
                .isEqualTo(copy.snapshot());
    }

    private JsonNode exported() {
        GroupCalls.Copy copy = group.copy().join();
        return json(SnapshotBody.of(copy.snapshot(), copy.policy()));
    }

    /** Rounded, since an hour may be split between two entries. */
    private Map<String, Double> hoursBy(String field) {
        Map<String, Double> hours = new HashMap<>();
        for (JsonNode use : exported().path("usage")) {
            JsonNode key = use.path(field);
            hours.merge(
                    key.isObject() ? key.toString() : key.asText(),
                    use.get("deviceHours").asDouble(),
                    Double::sum);
        }
        hours.replaceAll((key, sum) -> Math.rint(sum * 1e6) / 1e6);
        return hours;
    }
}

package dev.docket.group;

import static dev.docket.group.Site.body;
import static dev.docket.group.Site.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.group.state.Denial;
import dev.docket.model.Grant;
import dev.docket.model.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lists of jobs, ids that the server makes, and the keys that make those safe to repeat. */
class JobListsTest extends OneGroupEach {
    private static final Grant ANN =
            new Grant("ann", Grant.Role.SUBMITTER, "ml", Set.of(Kind.TASK), Map.of("ti-one", 0));

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, "");
    }

    @Test
    void aListSharesOneRoundAndMayNameItsOwnJobsInAnyOrder() {
        String list = """
                - {id: eval, after: [train], payload: [eval]}
                - {id: idle, priority: 9, resources: {devices: 4}}
                - {id: train, priority: 1, resources: {devices: 4}}
                """;

        JsonNode jobs = submit(list).get("jobs");
        restart();

        assertThat(jobs)
                .map(job -> job.get("id").asText() + " " + job.get("state").asText())
                .containsExactly("eval waiting", "idle waiting", "train running");
        assertThat(jobs.at("/0/payload/0").asText()).isEqualTo("eval");
        assertThat(client.submit(Grant.ADMIN, body("jobs:\n" + list)).join().created())
                .isFalse();
        finish("train", "").join();
        assertThat(moves()).containsExactly("start train", "finish train", "start eval", "start idle");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {id: b, resources: {devices: many}} | body:2: [1].resources.devices
        {id: a}                             | duplicate job id "a"
        {id: ''}                            | body:2: [1].id: is required
        {id: b, after: [c]}                 | body:2: [1].after[0]: unknown job "c"
        null                                | body:2: [1]: has no value
        {id: b, after: [a, '']}             | body:2: [1].after[1]: has no value
        {id: b, after: [null]}              | body:2: [1].after[0]: has no value
        {id: b, after: ''}                  | body:2: [1].after: has no value
        {id: b, command: [ls]}              | goes under payload
        {id: old, priority: 3}              | jobs[1] on line 2: Another job was submitted as "old"
        {id: b, tenant: web}                | jobs[1] on line 2: The token "ann" is for the jobs of tenant "ml" only
        {id: b, preemptible: false}         | jobs[1] on line 2: The token "ann" is limited in priority
        {id: b, priority: 12}               | the rules reject jobs[1] on line 2 (priority 12 is off the scale
        {id: b, after: [b]}                 | the rules reject jobs[1] on line 2 (is part of a cycle
        """)
    void oneBadItemKeepsAllOut(String item, String complaint) {
        submit("{id: old, tenant: ml}");

        assertThatThrownBy(client.submit(ANN, "key", body("- {id: a, payload: 1}\n- " + item))::join)
                .hasMessageContaining(complaint);

        assertThat(moves()).containsExactly("start old");
        assertThat(client.submit(ANN, "key", body("[{id: a, payload: 2}]"))
                        .join()
                        .created())
                .isTrue();
    }

    @Test
    void aListThatIsRejectedOnlyOnTheGroupsHardwareCostsTheOtherCallsNothing() {
        group.deleteNode("n1").join();
        client.putNode("npu", body("{devices: {type: Ascend910, count: 8}}")).join();
        var before = client.submit(Grant.ADMIN, body("{id: before}"));
        var odd = client.submit(Grant.ADMIN, body("[{id: c}, {id: a, resources: {devices: 5}}]"));
        var after = client.submit(Grant.ADMIN, body("[{id: c}]"));

        assertDenied(odd, Denial.Cause.UNDECIDABLE, "reject jobs[1] on line 1");
        CompletableFuture.allOf(before, after).join();
        assertThat(moves()).containsExactly("start before", "start c");
    }

    @Test
    void jobsThatAreImportedTogetherCannotShareADevice() {
        String job = "{id: %s, resources: {devices: 1}, running: {placements: [{node: n1, devices: [0]}]}}";

        assertDenied(
                client.submit(Grant.ADMIN, body("[" + job.formatted("a") + ", " + job.formatted("b") + "]")),
                Denial.Cause.CONFLICT,
                "cannot be running there");
    }

    @Test
    void aListHasALimitAndMayNotBeEmpty() {
        assertThatThrownBy(client.submit(Grant.ADMIN, body("{\"jobs\": [" + "{},".repeat(10_001) + "]}"))::join)
                .hasMessageContaining("limit of 10,000 jobs in a list");
        assertThatThrownBy(client.submit(Grant.ADMIN, body("[]"))::join).hasMessageContaining("has no jobs");
    }

    @Test
    void aKeyGivesTheSameIdsOnAnyServerForADayAndOnlyToItsCaller() {
        String sweep = "[{payload: {lr: 1}}, {payload: {lr: 2}}]";
        var first = client.submit(ANN, "sweep-1", body(sweep));
        List<String> ids = idsOf(client.submit(ANN, "sweep-1", body(sweep)));
        restart();
        site.now = in(86_399);

        assertThat(ids)
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("job-[0-9a-z]{12}"))
                .isEqualTo(idsOf(first));
        assertThat(idsOf(client.submit(ANN, "sweep-1", body(sweep)))).isEqualTo(ids);
        for (String other : List.of("[{payload: {lr: 1}}]", "[{payload: {lr: 1}}, {payload: {lr: 3}}]", "{id: a}")) {
            assertDenied(client.submit(ANN, "sweep-1", body(other)), Denial.Cause.CONFLICT, "another body");
        }
        assertThat(moves()).hasSize(2);
        assertThat(idsOf(client.submit(Grant.ADMIN, "sweep-1", body(sweep)))).doesNotContainAnyElementsOf(ids);
        assertThat(idsOf(client.submit(ANN, body(sweep)))).doesNotContainAnyElementsOf(ids);
        site.now = in(1);
        assertThat(idsOf(client.submit(ANN, "sweep-1", body(sweep)))).doesNotContainAnyElementsOf(ids);
    }

    @Test
    void aKeyThatOutlastsItsJobDoesNotRunItAgain() {
        client.put(body("{keep: {endedJobs: 1}}")).join();
        finish(idsOf(client.submit(ANN, "once", body("{}"))).get(0), "").join();
        finish(submit("{}").get("id").asText(), "").join();

        assertDenied(client.submit(ANN, "once", body("{}")), Denial.Cause.GONE, "no longer kept");
    }

    private static List<String> idsOf(CompletableFuture<TextClient.Reply> reply) {
        return json(reply.join().json()).findValuesAsText("id");
    }
}

package dev.docket.group;

import static dev.docket.group.Site.body;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.api.GroupJob;
import dev.docket.api.Json;
import dev.docket.api.LogPage;
import dev.docket.group.calls.JobFilter;
import dev.docket.group.calls.LogFilter;
import dev.docket.group.state.Denial;
import dev.docket.model.Grant;
import dev.docket.store.GroupTables;
import dev.docket.store.PayloadTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job's payload comes back as it was sent, for as long as the job or an entry that starts it is kept. */
class PayloadsTest extends OneGroupEach {
    private static final JobFilter EVERY_JOB = new JobFilter(Set.of(), null, null, null, List.of());

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, "");
    }

    @Test
    void jsonComesBackAsSentAndStaysOutOfTheSnapshotAndTheHistory() {
        String payload =
                "{\"z\":[\"fit\",\"007\",1.10,1e400,12345678901234567890123,null],\"ID\":{},\"id\":\" \\u0000\u00a0\"}";
        String job = "{\"id\": \"a\", \"tenant\": \"ml\", \"user\": \"ann\", \"payload\": " + payload + "}";
        String sent = client.submit(Grant.ADMIN, body(job)).join().json();
        restart();

        assertThat(List.of(
                        sent,
                        Json.text(group.job("a").join()),
                        Json.text(group.jobs(EVERY_JOB, 0, 9).join()),
                        log()))
                .allMatch(json -> json.contains("\"payload\":" + payload));
        assertThat(log()).contains("\"tenant\":\"ml\",\"user\":\"ann\"");
        assertThat(Json.text(group.job("a").join().withPayloadHidden())).doesNotContain("\"payload\"");
        assertThat(List.of(
                        group.copy().join().snapshot(),
                        server.historyOf(name).atTime(site.now).snapshot()))
                .allMatch(snapshot -> snapshot.jobs().get(0).payload() == null);
    }

    @Test
    void yamlMakesNumbersAndBooleansOnlyOfWhatJsonWould() {
        String job = "{id: a, payload: [no, '1', 007, 1.10, 0x1F, 2026-03-02, 12:30, True, ~]}";

        assertThat(client.submit(Grant.ADMIN, body(job)).join().json())
                .contains("[\"no\",\"1\",\"007\",1.10,\"0x1F\",\"2026-03-02\",\"12:30\",true,null]");
    }

    @Test
    void aRepeatMustHaveTheSamePayload() {
        submit("{id: a, payload: {x: 1, y: 0.10000000000000000001}}");
        submit("{id: bare}");

        assertThat(submit("{id: a, payload: {y: 0.10000000000000000001, x: 1}}")
                        .get("payload")
                        .fieldNames())
                .toIterable()
                .containsExactly("x", "y");
        for (String other : List.of("{id: a, payload: {x: 1, y: 0.1}}", "{id: a}", "{id: bare, payload: 1}")) {
            assertDenied(client.submit(Grant.ADMIN, body(other)), Denial.Cause.CONFLICT, "Another job");
        }
    }

    @Test
    void aGrowEntryCarriesItToo() {
        submit("{id: other, resources: {devices: 2}}");
        submit("{id: a, replicas: 4, minReplicas: 1, resources: {devices: 1}, payload: fit}");
        finish("other", "").join();
        finish("a", "").join();

        assertThat(entries())
                .filteredOn(entry -> entry.has("payload"))
                .map(entry -> entry.get("action").asText())
                .containsExactly("start", "grow");
    }

    @Test
    void eachStartKeepsItsOwnPayloadWhenAnIdIsUsedAgainAndNoneOutlastsTheLog() {
        client.put(body("{keep: {endedJobs: 1}}")).join();
        for (String payload : List.of("first", "null", "third")) {
            submit("{id: a, payload: " + payload + "}");
            finish("a", "").join();
            submit("{id: " + payload + "-b}");
            finish(payload + "-b", "").join();
        }

        assertThat(entries())
                .filteredOn(entry -> entry.get("job").asText().equals("a"))
                .map(entry -> entry.path("payload").asText())
                .containsExactly("first", "", "", "", "third", "");
        client.put(body("{keep: {decisions: 1}}")).join();
        List<PayloadTable.Row> left =
                site.database.read(sql -> new GroupTables(sql, name).payloads().read(List.of("a"), 0, Long.MAX_VALUE));
        assertThat(left).isEmpty();
    }

    @Test
    void aPageEndsEarlyIfItsPayloadsAreLarge() {
        IntStream.range(0, 101)
                .mapToObj(i -> client.submit(
                        Grant.ADMIN, body("{\"id\": \"j" + i + "\", \"payload\": \"" + "x".repeat(42_000) + "\"}")))
                .toList()
                .forEach(CompletableFuture::join);

        LogPage first = group.log(0, LogFilter.NONE, 1000).join();
        GroupJob.Page jobs = group.jobs(EVERY_JOB, 0, 1000).join();

        assertThat(first.decisions()).hasSize(100);
        assertThat(group.log(first.next(), LogFilter.NONE, 1000).join().decisions())
                .hasSize(1);
        assertThat(jobs.jobs()).hasSize(100);
        assertThat(group.jobs(EVERY_JOB, jobs.next(), 1000).join().jobs())
                .map(job -> job.job().id())
                .containsExactly("j100");
    }

    @Test
    void oneThatIsTooDeepIsRefused() {
        String job = "{id: a, payload: " + "[".repeat(31) + "]".repeat(31) + "}";

        assertThatThrownBy(client.submit(Grant.ADMIN, body(job))::join)
                .hasMessageContaining("more than the limit of 24 levels in a payload");
    }

    private String log() {
        return Json.text(group.log(0, LogFilter.NONE, 1000).join());
    }
}

package dev.docket.group;

import static dev.docket.group.Site.body;
import static dev.docket.group.Site.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.GroupDecision;
import dev.docket.api.JobStage;
import dev.docket.api.Json;
import dev.docket.api.LogPage;
import dev.docket.api.console.EffectsBody;
import dev.docket.format.NodeLists;
import dev.docket.group.calls.DryRuns;
import dev.docket.group.calls.LogFilter;
import dev.docket.group.calls.NodeCalls;
import dev.docket.group.calls.SubmissionCalls;
import dev.docket.group.calls.WhatIfRound;
import dev.docket.group.state.Denial;
import dev.docket.model.Grant;
import dev.docket.model.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DryRunsTest extends OneGroupEach {
    private static final String RULES = """
            rule "Trips" when Layout( node.name == "tripwire" ) then throw new IllegalStateException("tripped"); end
            """;
    private static final Grant LIMITED =
            new Grant("ci", Grant.Role.SUBMITTER, "a", Set.of(Kind.TASK), Map.of("ti-one", 3));
    private static final Grant TEAM_READER =
            new Grant("team", Grant.Role.READER, "a", Set.of(Kind.values()), Map.of()).readingOnlyItsTenant();
    private static final String URGENT = "{id: urgent, kind: service, tenant: a, priority: 0, resources: {devices: 4}}";

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, RULES);
    }

    @BeforeEach
    void fillTheNode() {
        submit("{id: over, tenant: a, priority: 5}");
        group.cancel(Grant.ADMIN, "over").join();
        submit("{id: low, tenant: b, priority: 5, resources: {devices: 4}, payload: [run]}");
        submit("{id: next, tenant: b, priority: 6, resources: {devices: 4}}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{name: n2, devices: {type: A100, count: 4}}]",
                "[{name: n1, devices: {type: A100, count: 4, unhealthy: [1]}}, {name: n2, devices: {type: A100, count: 4}}]",
                "[{name: n1, devices: {type: T4, count: 2}}]"
            })
    void aDryRunOfNodesForetellsTheLog(String nodes) {
        NodeLists.Batch batch = NodeLists.batch(body(nodes));

        assertForetells(
                () -> dryRun().putNodes(batch),
                () -> new NodeCalls(group).put(batch).join());
    }

    @ParameterizedTest
    @ValueSource(strings = {"remove: true", "patch: {devices: {unhealthy: [0]}}", "patch: {unschedulable: true}"})
    void aDryRunOfAnEditForetellsTheLog(String what) {
        NodeLists.Edit edit = NodeLists.edit(body("{names: [n1], " + what + "}"));

        assertForetells(
                () -> dryRun().editNodes(edit),
                () -> new NodeCalls(group).edit(edit).join());
    }

    @Test
    void aDryRunOfAPolicyForetellsTheLog() {
        submit("{id: small, tenant: a, priority: 7, resources: {devices: 1}}");
        String policy = "{Options: {quotas: [{name: a, guaranteed: {A100: 4}}, {name: b}]}}";

        EffectsBody effects = assertForetells(
                () -> dryRun().putPolicy(body(policy), null),
                () -> client.put(body("{policy: " + policy + "}")).join());

        assertThat(effects.counts()).containsEntry("preempt", 1).containsEntry("start", 1);
    }

    @Test
    void aDryRunOfANewGroupWarnsAndMakesNone() {
        EffectsBody effects =
                new DryRuns(server.rehearsalOn("unmade", Grant.ADMIN).join()).putPolicy(body("Version: 2\n"), "none");

        assertThat(effects.warnings()).anyMatch(warning -> warning.contains("only version 1.0"));
        assertThat(server.names()).doesNotContain("unmade");
    }

    @Test
    void aDryRunOfJobsListsThemApartFromWhatChanges() {
        EffectsBody effects = dryRun().submit(
                        null,
                        body("[" + URGENT + ", {id: then, after: [urgent]}, {id: over, tenant: a, priority: 5}]"));

        assertThat(effects.jobs())
                .extracting(job -> job.id() + " " + job.state().word() + (job.repeat() ? " before" : ""))
                .containsExactly("urgent running", "then waiting", "over cancelled before");
        assertThat(effects.decisions())
                .extracting(entry -> entry.decision().job())
                .contains("low")
                .doesNotContain("urgent", "then");
        assertThat(effects.counts()).containsEntry("preempt", 1);
        assertThat(dryRun().submit(
                                null,
                                body("{id: low, tenant: b, priority: 5, resources: {devices: 4}, payload: [run]}"))
                        .jobs())
                .allMatch(EffectsBody.Job::repeat);
        assertThat(job("low").get("state").asText()).isEqualTo("running");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {id: over, priority: 6}                             | Another job was submitted as
            {id: x, priority: 5, tenant: b}                     | tenant "a" only
            {id: x, priority: 5, kind: service}                 | kind service
            {id: x, priority: 1}                                | P3 at most
            {id: x, priority: 5, after: [nobody]}               | unknown job
            {id: x, priority: 5, history: {runs: 3}}            | may not set history
            [{id: x, priority: 5}, {id: y, priority: 12}]       | jobs[1]
            """)
    void aDryRunRefusesAJobInTheWordsOfTheRealCall(String job, String words) {
        Throwable foreseen = catchThrowable(() -> dryRunBy(LIMITED).submit(null, body(job)));

        assertThat(foreseen).hasMessageContaining(words);
        assertThatThrownBy(new SubmissionCalls(group).submit(LIMITED, null, body(job))::join)
                .cause()
                .hasMessage(foreseen.getMessage());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {QueueStrategy: fifo}                  | invert
            {Options: {queue: lottery}}            | lottery
            {Options: {quotas: [{name: a}]}}       | would reject low
            """)
    void aDryRunRefusesAPolicyInTheWordsOfTheRealCall(String policy, String words) {
        Throwable foreseen = catchThrowable(() -> dryRun().putPolicy(body(policy), null));

        assertThat(foreseen).hasMessageContaining(words);
        assertThatThrownBy(client.put(body("{policy: " + policy + "}"))::join)
                .cause()
                .hasMessage(foreseen.getMessage());
    }

    @Test
    void aDryRunKnowsPastUseAndOutcomes() {
        site.now = in(3_600);
        group.cancel(Grant.ADMIN, "next").join();
        finish("low", "").join();
        options("queue: traversal, fairShare: true, quotas: [{name: a}, {name: b}]");

        EffectsBody effects = dryRun().submit(null, body("""
      - {id: heavy, tenant: b, resources: {devices: 4}}
      - {id: light, tenant: a, resources: {devices: 4}, after: [low]}
      """));

        assertThat(effects.jobs())
                .extracting(EffectsBody.Job::state)
                .containsExactly(JobStage.WAITING, JobStage.RUNNING);
    }

    @Test
    void aNodeThatWouldStopTheRoundsIsWarnedOf() {
        assertThat(dryRun().putNodes(NodeLists.batch(body("{name: tripwire, devices: {count: 1}}")))
                        .warnings())
                .anyMatch(warning -> warning.contains("rounds would fail") && warning.contains("Trips"));
    }

    @Test
    void theApisDryRunDecidesWhatWouldBeRefusedAndWarnsOfThat() {
        JsonNode taken = round(Grant.ADMIN, "{job: {id: over, priority: 0}}");
        JsonNode orphaning = round(Grant.ADMIN, "{policy: {Options: {quotas: [{name: a}]}}}");

        assertThat(taken.findValuesAsText("job")).contains("over");
        assertThat(taken.get("warnings").toString()).contains("job: would be refused. Another job was submitted");
        assertThat(orphaning.get("warnings").toString()).contains("policy: would be refused", "would reject low");
        assertThat(round(Grant.ADMIN, "{job: " + URGENT + "}").get("warnings")).isEmpty();
        assertThatThrownBy(() -> round(Grant.ADMIN, "{job: {id: low}}")).hasMessageContaining("already");
        assertThatThrownBy(() -> round(Grant.ADMIN, "{policy: {QueueStrategy: fifo}}"))
                .hasMessageContaining("invert");
    }

    @Test
    void theApisDryRunTriesOtherNodes() {
        JsonNode answer =
                round(Grant.ADMIN, "{nodes: [{name: n2, devices: {type: A100, count: 4}}], removeNodes: [n1]}");

        assertThat(answer.at("/displaced/0/reason/code").asText()).isEqualTo("node-lost");
        assertThat(answer.at("/decisions/0/job").asText()).isEqualTo("low");
        assertThat(answer.at("/decisions/0/placements/0/node").asText()).isEqualTo("n2");
        assertThat(json(group.nodes().join()).findValuesAsText("name")).containsExactly("n1");
    }

    @Test
    void aReaderOfOneTenantTriesItsOwnJobsAndSeesOnlyACountOfTheOthers() {
        EffectsBody effects = dryRunBy(TEAM_READER).submit(null, body(URGENT));
        JsonNode answer = round(TEAM_READER, "{job: " + URGENT + "}");

        assertThat(effects.hidden()).isPositive();
        assertThat(Json.text(effects)).contains("urgent").doesNotContain("\"low", "next");
        assertThat(answer.findValuesAsText("job")).containsExactly("urgent");
        assertThat(answer.get("hidden").asInt()).isEqualTo(2);
        for (String more : List.of(
                "{job: {id: x, tenant: b}}",
                "{removeNodes: [n1]}",
                "{nodes: [{name: n1}]}",
                "{policy: {Options: {backfill: true}}}")) {
            assertThatThrownBy(() -> round(TEAM_READER, more))
                    .isInstanceOfSatisfying(
                            Denial.class, denial -> assertThat(denial.kind()).isEqualTo(Denial.Cause.FORBIDDEN));
        }
    }

    private EffectsBody assertForetells(Supplier<EffectsBody> dryRun, Runnable change) {
        JsonNode before = json(group.get().join());
        long seen = before.at("/status/lastSeq").asLong();

        EffectsBody effects = dryRun.get();
        assertThat(json(group.get().join())).isEqualTo(before);
        change.run();

        assertThat(group.log(seen, LogFilter.NONE, 1000).join().decisions())
                .extracting(LogPage.Entry::decision)
                .isEqualTo(effects.decisions().stream()
                        .map(GroupDecision::decision)
                        .toList());
        return effects;
    }

    private DryRuns dryRun() {
        return dryRunBy(Grant.ADMIN);
    }

    private DryRuns dryRunBy(Grant caller) {
        return new DryRuns(server.rehearsalOn(name, caller).join());
    }

    private JsonNode round(Grant caller, String change) {
        return json(WhatIfRound.of(server.rehearsalOn(name, caller).join(), body(change))
                .decide());
    }
}

package dev.docket.group;

import static dev.docket.group.Site.body;
import static dev.docket.group.Site.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.GroupNode;
import dev.docket.api.Json;
import dev.docket.format.NodeLists;
import dev.docket.group.calls.NodeCalls;
import dev.docket.group.calls.SettingsCalls;
import dev.docket.group.state.Denial;
import dev.docket.group.state.GroupLimits;
import dev.docket.model.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetUpTest extends OneGroupEach {
    private static final String QUOTAS =
            "{policy: {ResourceRule: {DefaultPriority: 5, Preempted: 1}, Options: {queue: traversal, params: {Limit: 1}, quotas: [{name: a}, {name: b}]}}, keep: {decisions: 50}}";

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, "");
    }

    @Test
    void nodesPutInBulkShareOneRoundAndLeaveTheOthers() {
        submit("{id: gang, replicas: 2, resources: {devices: 8}}");
        long rounds = server.roundTimes().count();

        GroupNode.Listing put = putNodes("[{name: n3, devices: {count: 8}}, {name: n2, devices: {count: 8}}]")
                .join();

        assertThat(server.roundTimes().count()).isEqualTo(rounds + 1);
        assertThat(json(put).findValuesAsText("name")).containsExactly("n3", "n2");
        assertThat(json(put).findValuesAsText("id")).containsExactly("gang", "gang");
        restart();
        assertThat(names()).containsExactly("n1", "n2", "n3");
    }

    @Test
    void theListingOfNodesCanBePutBackAndChangesNothing() {
        submit("{id: a, resources: {devices: 4}}");
        long rounds = server.roundTimes().count();
        GroupNode.Listing listed = group.nodes().join();

        assertThat(putNodes(Json.text(listed)).join()).isEqualTo(listed);
        assertThat(server.roundTimes().count()).isEqualTo(rounds);
    }

    @Test
    void aWaitingGangSeesANodeThatMovesIntoARack() {
        String node = "{name: %s, labels: {rack: %s}, devices: {type: A100, count: 4}}";
        submit("{id: first, resources: {devices: 4}}");
        putNodes("[%s, %s, %s]"
                        .formatted(node.formatted("n1", "a"), node.formatted("n2", "a"), node.formatted("n3", "b")))
                .join();
        submit("{id: gang, replicas: 2, keepWithin: rack, resources: {devices: 4}}");
        assertThat(moves()).containsExactly("start first");

        putNodes("[" + node.formatted("n3", "a") + "]").join();

        assertThat(moves()).containsExactly("start first", "start gang");
    }

    @Test
    void aHealthyDeviceThatIsReplacedIsNotCalledUnhealthy() {
        submit("{id: a, resources: {devices: 4}}");

        putNodes("[{name: n1, devices: {type: H100, count: 4}}]").join();

        assertThat(entry("requeue").at("/reason/message").asText())
                .isEqualTo("device 0 of node n1 now has another type, memory size or MIG mode");
    }

    @Test
    void aJobThatLosesDevicesOnTwoNodesIsNotStartedOnTheSecondInBetween() {
        putNodes("[{name: n2, devices: {type: A100, count: 4}}]").join();
        submit("{id: a, resources: {devices: 4}}");

        putNodes(
                        "[{name: n1, devices: {type: A100, count: 4, unhealthy: [0]}}, {name: n2, devices: {type: A100, count: 4, unhealthy: [0]}}]")
                .join();

        assertThat(moves()).containsExactly("start a", "requeue a");
    }

    @Test
    void mistakesInAListNameTheirItemsAndLines() {
        assertThatThrownBy(() -> putNodes("nodes:\n- name: a\n- name: b\n  cpus: 4\n- name: a\n- cpu: 1\n- name: ..\n"))
                .isInstanceOfSatisfying(
                        BadInput.class,
                        bad -> assertThat(bad.problems())
                                .extracting(problem -> problem.line() + " " + problem.path())
                                .containsExactly(
                                        "4 nodes[1].cpus", "5 nodes[2].name", "6 nodes[3].name", "7 nodes[4].name"));
        assertThatThrownBy(() -> putNodes("{}")).hasMessageContaining("nodes: is required");
    }

    @Test
    void aListThatWouldOverfillTheGroupChangesNoNode() {
        String many = IntStream.range(0, GroupLimits.NODES)
                .mapToObj(i -> "{\"name\": \"m" + i + "\"}")
                .collect(Collectors.joining(","));

        assertDenied(putNodes("[{\"name\": \"n1\"}," + many + "]"), Denial.Cause.FULL, "20,000 nodes");

        assertThat(json(group.nodes().join()).findValuesAsText("type")).containsExactly("A100");
    }

    @Test
    void whatKubectlPrintsIsAListOfNodes() {
        putNodes("{apiVersion: v1, items: [{metadata: {name: k1}, status: {allocatable: {cpu: 4}}}]}")
                .join();

        assertThat(names()).containsExactly("k1", "n1");
    }

    @Test
    void anEditOfSeveralNodesIsAllOrNothing() {
        putNodes("[{name: n2}]").join();
        NodeCalls nodes = new NodeCalls(group);

        assertDenied(nodes.edit(NodeLists.edit(body("{names: [n1, n9], remove: true}"))), Denial.Cause.NOT_FOUND, "n9");
        nodes.edit(NodeLists.edit(body("{names: [n1, n2], patch: {unschedulable: true}}")))
                .join();

        assertThat(json(group.nodes().join()).findValuesAsText("unschedulable")).containsExactly("true", "true");
    }

    @Test
    void aPatchMergesDocketsKeysInAnyCaseAndUsersKeysAsWritten() {
        client.put(body(QUOTAS)).join();

        JsonNode patched = patch(
                "{Policy: {resourcerule: {defaultpriority: 3}, OPTIONS: {Queue: null, Params: {limit: 2}, quotas: [{name: c}]}}}");

        assertThat(patched.get("policy")).hasToString(json("""
                {"ResourceRule": {"DefaultPriority": 3, "Preempted": 1},
                 "Options": {"params": {"Limit": 1, "limit": 2}, "quotas": [{"name": "c"}]}}""").toString());
        assertThat(patched.at("/keep/decisions").asInt()).isEqualTo(50);
        assertThat(patch("{keep: {decisions: null}}").at("/keep/decisions").asInt())
                .isEqualTo(100_000);
        assertThat(patch("{policy: {ResourceRule: null, QueueStrategy: balance}}")
                        .get("policy")
                        .has("ResourceRule"))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {policy: {Options: {qeue: null}}}                     | policy.Options.qeue: unknown key
            {policy: {Options: {queue: fifo, Queue: balance}}}    | duplicate key
            {Options: {queue: fifo}}                              | put it under policy
            {policy: "{Options: {queue: fifo}}"}                  | PUT replaces the whole policy
            {policy: {QueueStrategy: fifo}}                       | one vendor's keys
            {policy: {Options: {queue: lottery}}}                 | lottery
            {policy: {Options: {quotas: [{name: b}]}}}            | would reject mine
            []                                                    | expected keys and values
            """)
    void aPatchIsRefusedWhole(String patch, String words) {
        client.put(body(QUOTAS)).join();
        submit("{id: mine, tenant: a}");
        String hash = group.get().join().policyHash();

        assertThatThrownBy(() -> patch(patch)).hasMessageContaining(words);

        assertThat(group.get().join().policyHash()).isEqualTo(hash);
    }

    @Test
    void aPatchMakesNoGroup() {
        assertDenied(
                new SettingsCalls("other", server.named("other"), null).patch(body("{}")),
                Denial.Cause.NOT_FOUND,
                "no group");
    }

    @Test
    void anEditOfAnOlderPolicyIsRefusedButItsOwnRepeatIsNot() {
        SettingsCalls seen = new SettingsCalls(name, group, group.get().join().policyHash());
        String hash = seen.put(body(QUOTAS)).join().value().policyHash();

        assertThat(seen.put(body(QUOTAS)).join().value().policyHash()).isEqualTo(hash);
        assertDenied(seen.put(body("{policy: {}}")), Denial.Cause.CONFLICT, "has changed since");
        assertDenied(seen.patch(body("{policy: null}")), Denial.Cause.CONFLICT, "has changed since");
        assertDenied(new SettingsCalls(name, group, "none").put(body("{}")), Denial.Cause.CONFLICT, "already");
        restart();
        assertThat(group.get().join().policyHash()).isEqualTo(hash);
    }

    private CompletableFuture<GroupNode.Listing> putNodes(String text) {
        return new NodeCalls(group).put(NodeLists.batch(body(text)));
    }

    private List<String> names() {
        return json(group.nodes().join()).findValuesAsText("name");
    }

    private JsonNode patch(String text) {
        return json(
                new SettingsCalls(name, group, null).patch(body(text)).join().value());
    }
}

package dev.docket.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.Shipped;
import dev.docket.Slow;
import dev.docket.document.Input;
import dev.docket.engine.RuleFiles;
import dev.docket.engine.Rulebook;
import dev.docket.format.SnapshotReader;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Placement;
import dev.docket.model.Snapshot;
import dev.docket.policytest.PolicyTests;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Java has no copy of the policy: what is taken out of the rules is gone.
 *
 * <p>The smaller set of rules must still decide. A round that throws would do so whether or not Java had a copy.
 */
@Slow
class PolicyLivesInRulesTest {
    private static final Path CASES = Path.of("src/test/resources/cases");
    private static final Instant NOW = Instant.parse("2026-03-02T10:00:00Z");
    private static final Pattern RULE = Pattern.compile("(?ms)^rule \"(.*?)\".*?^end$");

    @Test
    void tagsAndOwnPrioritiesCountOnlyByTheirRules() {
        Snapshot snapshot = snapshot("""
                policy:
                  ResourceRule: {DefaultPriority: 5}
                  TaskRules: [{AttrRules: [{Key: team, Value: speech}], ScheduleRule: {Priority: 1}}]
                nodes: [{name: n, cpu: 8}]
                jobs: [{id: plain}, {id: own, priority: 3}, {id: tagged, tags: {team: speech}}]
                """);
        Scheduler without = keepingOnly("priority.drl", "A job has the policy's default priority");

        assertThat(decisions(Shipped.SCHEDULER, snapshot))
                .containsExactly("start tagged on n[]", "start own on n[]", "start plain on n[]");
        assertThat(decisions(without, snapshot))
                .containsExactly("start plain on n[]", "start own on n[]", "start tagged on n[]");
    }

    @Test
    void theQueueHasAnOrderAndHoldersOnlyByItsRules() {
        Snapshot snapshot = snapshot("""
                nodes: [{name: n, devices: {type: A100, count: 2}}]
                jobs:
                  - {id: low, priority: 9, resources: {devices: 1}}
                  - {id: high, priority: 1, resources: {devices: 1}}
                  - {id: large, priority: 2, resources: {devices: 2}}
                """);
        Snapshot ofEquals = snapshot("""
                nodes: [{name: n, devices: {type: A100, count: 2}}]
                jobs:
                  - {id: first, resources: {devices: 1}}
                  - {id: large, resources: {devices: 2}}
                  - {id: small, resources: {devices: 1}}
                """);
        Scheduler without = keepingOnly("queue.drl", "The vendors' queue modes");

        assertThat(decisions(Shipped.SCHEDULER, snapshot))
                .containsExactly("start high on n[0]", "wait large: no-room", "wait low: held");
        assertThat(decisions(without, snapshot))
                .containsExactly("start low on n[0]", "start high on n[1]", "wait large: no-room");
        assertThat(decisions(Shipped.SCHEDULER, ofEquals)).contains("wait small: held");
        assertThat(decisions(without, ofEquals)).contains("start small on n[1]");
    }

    @Test
    void nobodyIsEvictedWithoutTheRulesForIt() {
        Snapshot snapshot = snapshot("""
                nodes: [{name: n, devices: {type: A100, count: 1}}]
                jobs:
                  - {id: low, priority: 9, resources: {devices: 1}, running: {placements: [{node: n, devices: [0]}]}}
                  - {id: high, priority: 0, resources: {devices: 1}}
                """);

        assertThat(decisions(Shipped.SCHEDULER, snapshot))
                .containsExactly("preempt low: preempted", "start high on n[0]", "wait low: no-room");
        assertThat(decisions(without("preemption.drl"), snapshot)).containsExactly("wait high: no-room");
    }

    @Test
    void anAscend910IsLikeAnyDeviceWithoutItsRules() {
        Snapshot snapshot = snapshot("""
                nodes: [{name: n, devices: {type: Ascend910, count: 8, unhealthy: [0, 1, 2]}}]
                jobs: [{id: two, resources: {devices: 2}}, {id: three, resources: {devices: 3}}]
                """);

        assertThat(decisions(Shipped.SCHEDULER, snapshot))
                .containsExactly("start two on n[4, 5]", "reject three: invalid-request");
        assertThat(decisions(without("hccs.drl"), snapshot))
                .containsExactly("start two on n[3, 4]", "start three on n[5, 6, 7]");
    }

    @Test
    void anAscend910bIsLikeAnyDeviceWithoutItsRules() {
        Snapshot snapshot = snapshot("""
                nodes: [{name: n, devices: {type: Ascend910B, count: 16, unhealthy: [0, 1, 2, 3, 4, 5, 6]}}]
                jobs: [{id: two, resources: {devices: 2}}]
                """);

        assertThat(decisions(Shipped.SCHEDULER, snapshot)).containsExactly("start two on n[8, 9]");
        assertThat(decisions(without("ascend910b.drl"), snapshot)).containsExactly("start two on n[7, 8]");
    }

    @Test
    void aQuotaLimitsOnlyByItsRules() {
        Snapshot snapshot = snapshot("""
                policy: {Options: {quotas: [{name: a, max: {devices: 1}}]}}
                nodes: [{name: n, devices: {type: A100, count: 2}}]
                jobs: [{id: first, tenant: a, resources: {devices: 1}}, {id: second, tenant: a, resources: {devices: 1}}]
                """);
        Scheduler without = keepingOnly("quotas.drl", "A job belongs to the quota that its tenant names");

        assertThat(decisions(Shipped.SCHEDULER, snapshot)).containsExactly("start first on n[0]", "wait second: quota");
        assertThat(decisions(without, snapshot)).containsExactly("start first on n[0]", "start second on n[1]");
    }

    @Test
    void minRuntimeProtectsOnlyByItsRules() {
        Snapshot snapshot = snapshot("""
                policy: {Options: {minRuntime: 10m}}
                nodes: [{name: n, devices: {type: A100, count: 1}}]
                jobs:
                  - id: young
                    priority: 9
                    resources: {devices: 1}
                    running: {since: 2026-03-02T09:59:00Z, placements: [{node: n, devices: [0]}]}
                  - {id: high, priority: 0, resources: {devices: 1}}
                """);

        assertThat(decisions(Shipped.SCHEDULER, snapshot)).containsExactly("wait high: no-room");
        assertThat(decisions(without("min-runtime.drl"), snapshot))
                .containsExactly("preempt young: preempted", "start high on n[0]", "wait young: no-room");
    }

    @Test
    void nobodyBackfillsWithoutTheRulesForIt() {
        Snapshot snapshot = snapshot("""
                policy: {Options: {backfill: true}}
                nodes: [{name: n, devices: {type: A100, count: 2}}]
                jobs:
                  - id: busy
                    timeLimit: 2h
                    resources: {devices: 1}
                    running: {since: 2026-03-02T09:00:00Z, placements: [{node: n, devices: [0]}]}
                  - {id: large, resources: {devices: 2}}
                  - {id: brief, timeLimit: 1h, resources: {devices: 1}}
                """);

        assertThat(decisions(Shipped.SCHEDULER, snapshot))
                .containsExactly("start brief on n[1]", "wait large: no-room");
        assertThat(decisions(without("backfill.drl"), snapshot))
                .containsExactly("wait large: no-room", "wait brief: held");
    }

    @Test
    void anElasticJobNeedsAllItsReplicasWithoutItsRules() {
        Snapshot snapshot = snapshot("""
                nodes: [{name: n, devices: {type: A100, count: 2}}]
                jobs:
                  - {id: busy, resources: {devices: 1}, running: {placements: [{node: n, devices: [0]}]}}
                  - {id: elastic, replicas: 2, minReplicas: 1, resources: {devices: 1}}
                """);

        assertThat(decisions(Shipped.SCHEDULER, snapshot)).containsExactly("start elastic on n[1]");
        assertThat(decisions(without("elastic.drl"), snapshot)).containsExactly("wait elastic: no-room");
    }

    @Test
    void keepWithinBindsOnlyByItsRules() {
        Snapshot snapshot = snapshot("""
                nodes:
                  - {name: a1, devices: {type: A100, count: 1}, labels: {rack: a}}
                  - {name: b1, devices: {type: A100, count: 1}, labels: {rack: b}}
                  - {name: b2, devices: {type: A100, count: 1}, labels: {rack: b}}
                jobs: [{id: gang, replicas: 2, keepWithin: rack, resources: {devices: 1}}]
                """);

        assertThat(decisions(Shipped.SCHEDULER, snapshot)).containsExactly("start gang on b1[0] on b2[0]");
        Scheduler without = without("topology.drl");
        assertThat(decisions(without, snapshot)).containsExactly("start gang on a1[0] on b1[0]");
        assertThat(without.decide(snapshot("jobs: [{id: gang, preferWithin: [rack]}]"))
                        .warnings())
                .singleElement()
                .asString()
                .contains("network beyond one keepWithin label has no effect");
    }

    @Test
    void theVendorsCasesNeedNoFileForSharingAndAHoldBindsWithoutItsRule() {
        Scheduler scheduler = without(
                "quotas.drl",
                "min-runtime.drl",
                "backfill.drl",
                "elastic.drl",
                "topology.drl",
                "ascend910b.drl",
                "hold.drl");
        Answer answer = scheduler.decide(snapshot("{nodes: [{name: n}], jobs: [{id: a, onHold: true}, {id: b}]}"));

        assertThat(answer.decisions())
                .map(decision -> decision.action().word() + " " + decision.job())
                .containsExactly("start b", "wait a");
        assertThat(answer.decisions().get(1).reason().message()).contains("no loaded rule");

        assertThat(PolicyTests.read(CASES.resolve("ti-one.test.yaml")))
                .isNotEmpty()
                .allMatch(test -> test.run(scheduler).passed());
    }

    @Test
    void swappingGroupsBAndCChangesTheNode() {
        SortedMap<String, String> texts = shippedTexts();
        texts.compute(
                "hccs.drl",
                (name, text) ->
                        text.replace("\"B\"", "\"?\"").replace("\"C\"", "\"B\"").replace("\"?\"", "\"C\""));
        Snapshot twoFreeOnN1AndThreeOnN2 =
                PolicyTests.read(CASES.resolve("ascend.test.yaml")).get(0).snapshot();

        Answer answer = scheduler(texts).decide(twoFreeOnN1AndThreeOnN2);

        assertThat(answer.decisions().get(0).placements()).containsExactly(new Placement("n1", List.of(0), null, "B"));
    }

    private static Scheduler without(String... files) {
        SortedMap<String, String> texts = shippedTexts();
        for (String file : files) {
            assertThat(texts.remove(file)).as(file).isNotNull();
        }
        return scheduler(texts);
    }

    /** For a file with a rule that the round cannot do without. */
    private static Scheduler keepingOnly(String file, String rule) {
        SortedMap<String, String> texts = shippedTexts();
        String rest =
                RULE.matcher(texts.get(file)).replaceAll(found -> found.group(1).equals(rule) ? "$0" : "");
        assertThat(rest).contains(rule);
        texts.put(file, rest);
        return scheduler(texts);
    }

    private static SortedMap<String, String> shippedTexts() {
        return new TreeMap<>(RuleFiles.shipped().texts());
    }

    private static Scheduler scheduler(SortedMap<String, String> texts) {
        return new Scheduler(Rulebook.compile(new RuleFiles(texts)));
    }

    private static Snapshot snapshot(String yaml) {
        return SnapshotReader.read(new Input("snapshot", yaml.getBytes(UTF_8)), null, NOW)
                .snapshot();
    }

    /** Without the names of the rules, which differ as soon as one is gone. */
    private static List<String> decisions(Scheduler scheduler, Snapshot snapshot) {
        return scheduler.decide(snapshot).decisions().stream()
                .map(PolicyLivesInRulesTest::describe)
                .toList();
    }

    private static String describe(Decision decision) {
        String detail = decision.reason() != null
                ? ": " + decision.reason().code()
                : decision.placements().stream()
                        .map(at -> " on " + at.node() + at.devices())
                        .collect(joining());
        return decision.action().word() + " " + decision.job() + detail;
    }
}

package dev.docket.group;

import static dev.docket.group.Site.body;
import static dev.docket.group.Site.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.GroupJob;
import dev.docket.api.LogPage;
import dev.docket.api.SnapshotBody;
import dev.docket.document.Input;
import dev.docket.format.GroupBodies;
import dev.docket.format.Schema;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.calls.JobFilter;
import dev.docket.group.calls.LogFilter;
import dev.docket.group.state.Denial.Cause;
import dev.docket.live.gate.Refused;
import dev.docket.model.BadInput;
import dev.docket.model.Grant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupsTest extends OneGroupEach {
    private static final String RULES = """
            rule "Mine" when $setup : Setup( ) then $setup.declareQueueModes("mine"); end
            rule "Trips" when Priority( job.hasTag("tripwire") ) then throw new IllegalStateException("tripped"); end
            rule "Idle" when $s : Supervision( job.hasTag("idle"), job.secondsRun > 40 ) then $s.stop("idle", "is idle"); end
            rule "Slices" when $s : Supervision( job.hasTag("sliced"), job.hasRunFor(java.time.Duration.ofMinutes(1)) )
            then $s.requeue("slice", "has had its minute"); end
            rule "Students" when $d : Defaults( job.user == "student" )
            then $d.tenant(10, "class"); $d.timeLimit(10, java.time.Duration.ofHours(1)); $d.tag(10, "tier", "low"); end
            rule "Limit for all" when $d : Defaults( ) Policy( params.has("limited") )
            then $d.timeLimit(20, java.time.Duration.ofMinutes(1)); end
            rule "Guests wait" when $turn : Turn( job.user == "guest" ) then $turn.defer("guest", "guests wait"); end
            rule "Trips too" when Layout( node.name == "tripwire" ) then throw new IllegalStateException("tripped"); end
            """;
    private static final String GRACE = "{policy: {Options: {queue: traversal, gracePeriod: 30s}}}";

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        // As in a copy of the rules of a release that had no fair share over time.
        Files.writeString(Files.createDirectories(folder.resolve("rules")).resolve("fair-share.drl"), "// None.\n");
        openSite(folder, RULES);
    }

    @Test
    void theSameJobWrittenOtherwiseIsARepeatEvenOnceChangedAndEnded() {
        submit("{id: a, tags: {x: 1, y: 2}, resources: {cpu: 0.5}}");
        client.patch(Grant.ADMIN, "a", body("{priority: 3, tags: {X: null, z: 3}}"))
                .join();
        finish("a", "").join();
        site.now = site.now.plusSeconds(5);

        TextClient.Reply again = new TextClient(restarted())
                .submit(Grant.ADMIN, body("{resources: {cpu: 500m}, tags: {y: 2, x: 1}, kind: task, id: a}"))
                .join();

        assertThat(again.created()).isFalse();
        assertThat(json(again.json()).get("tags")).hasToString("{\"y\":\"2\",\"z\":\"3\"}");
        assertDenied(client.submit(Grant.ADMIN, body("{id: a}")), Cause.CONFLICT, "is finished");
        assertThat(log()).containsExactly("start a", "finish a");
    }

    @Test
    void aBurstSharesARoundAndAJobThatBreaksTheRulesWaitsAlone() {
        long before = server.roundTimes().count();
        List<CompletableFuture<TextClient.Reply>> calm =
                burst(IntStream.range(0, 50).mapToObj(i -> "{id: j" + i + "}"));
        assertThat(calm).allMatch(reply -> reply.join().created());
        assertThat(server.roundTimes().count() - before).isLessThanOrEqualTo(2);

        List<CompletableFuture<TextClient.Reply>> mixed =
                burst(Stream.of("{id: a}", "{id: b, tags: {tripwire: x}}", "{id: c}"));

        assertThat(json(mixed.get(1).join().json()).at("/decision/reason").toString())
                .contains("rule-failed", "Trips");
        assertThat(List.of(mixed.get(0), mixed.get(2)))
                .allMatch(
                        reply -> json(reply.join().json()).get("state").asText().equals("running"));
    }

    @Test
    void whileRoundsFailChangesAreKeptAndTheStatusSaysWhy() {
        client.putNode("tripwire", body("{devices: {type: A100, count: 1}}")).join();
        assertThat(submit("{id: a}").get("state").asText()).isEqualTo("waiting");
        assertThat(json(restarted().get().join()).at("/status/round/failure").asText())
                .contains("Trips too");

        group.deleteNode("tripwire").join();

        assertThat(log()).containsExactly("start a");
    }

    @Test
    void aJobsUserReachesTheRulesTheStoreTheSnapshotAndTheSchema() {
        assertThat(submit("{id: a, user: guest}").at("/decision/reason/code").asText())
                .isEqualTo("guest");

        GroupCalls.Copy copy = restarted().copy().join();
        assertThat(json(SnapshotBody.of(copy.snapshot(), copy.policy()))
                        .at("/jobs/0/user")
                        .asText())
                .isEqualTo("guest");
        assertThat(json(Schema.SNAPSHOT.text())
                        .at("/definitions/job/properties")
                        .has("user"))
                .isTrue();
    }

    @Test
    void anOptionThatNoRuleReadsIsAWarning() {
        JsonNode put = json(client.put(body("{policy: {Options: {fairShare: {halfLife: 1d}}}}"))
                .join()
                .json());

        assertThat(put.at("/status/round/warnings/0").asText()).startsWith("Options.fairShare has no effect");
    }

    @Test
    void aTimeoutFallsDueWithNoCall() {
        client.put(body("{policy: {QueueStrategy: balance, Options: {balanceTimeout: 10s}}}"))
                .join();
        submit("{id: first, resources: {devices: 2}}");
        submit("{id: large, resources: {devices: 4}}");
        submit("{id: small, resources: {devices: 1}}");
        long seen = group.log(0, LogFilter.NONE, 100).join().last();
        CompletableFuture<Boolean> news = group.awaitLog(seen);

        site.now = site.now.plusMillis(10_001);
        server.tick();

        assertThat(news).succeedsWithin(Duration.ofMinutes(1));
        assertThat(log()).endsWith("start small");
    }

    @Test
    void theRoomGoesToThePreemptorThoughAnotherJobStandsAheadOfIt() {
        client.put(body(GRACE)).join();
        submit("{id: v1, kind: service, priority: 9, resources: {devices: 2}}");
        submit("{id: v2, kind: service, priority: 9, resources: {devices: 2}}");
        submit("{id: ahead, priority: 0, resources: {devices: 2}}");
        submit("{id: chat, kind: service, priority: 5, resources: {devices: 4}}");

        group.stopped(Grant.ADMIN, "v1", null).join();
        group.stopped(Grant.ADMIN, "v2", 2L).join();
        assertThat(json(restarted().job("v2").join()).get("state").asText()).isEqualTo("stopping");
        group.stopped(Grant.ADMIN, "v2", 1L).join();

        assertThat(log())
                .filteredOn(entry -> !entry.startsWith("wait"))
                .containsExactly(
                        "start v1", "start v2", "preempt v1", "preempt v2", "requeue v1", "requeue v2", "start chat");
    }

    @Test
    void aGangThatLosesOneDeviceQueuesAgainWhole() {
        client.putNode("n2", body("{devices: {type: A100, count: 4}}")).join();
        submit("{id: gang, replicas: 2, resources: {devices: 3}}");
        submit("{id: beside, resources: {devices: 1}}");

        client.putNode("n1", body("{devices: {type: A100, count: 4}, unschedulable: true}"))
                .join();
        client.putNode("n1", body("{devices: {type: A100, count: 4, unhealthy: [1]}}"))
                .join();

        assertThat(log()).containsExactly("start gang", "start beside", "requeue gang", "wait gang");
        assertThat(json(group.node("n2").join()).get("jobs")).isEmpty();
    }

    @Test
    void aPartialChangeLeavesTheRestAsItWas() {
        client.put(body(GRACE)).join();
        submit("{id: a, resources: {devices: 1}}");

        JsonNode settings =
                json(client.put(body("{keep: {decisions: 50}}")).join().json());
        JsonNode node = json(client.patchNode("n1", body("{unschedulable: true, devices: {unhealthy: [3]}}"))
                .join()
                .json());

        assertThat(settings.at("/policy/Options/gracePeriod").asText()).isEqualTo("30s");
        assertThat(node.get("devices")).hasToString("{\"type\":\"A100\",\"count\":4,\"unhealthy\":[3]}");
        assertThat(node.get("unschedulable").asBoolean()).isTrue();
        assertThat(log()).containsExactly("start a");
    }

    @Test
    void aLateReportOfAnEarlierRunFinishesNothing() {
        submit("{id: a, priority: 9, resources: {devices: 4}}");
        submit("{id: b, resources: {devices: 4}}");
        group.finish(Grant.ADMIN, "b", 1L, () -> GroupBodies.Report.NONE).join();

        assertDenied(group.finish(Grant.ADMIN, "a", 1L, () -> GroupBodies.Report.NONE), Cause.CONFLICT, "at run 2");
        assertThat(json(group.log(0, LogFilter.ofJob("a"), 9).join()).findValuesAsText("run"))
                .containsExactly("1", "1", "1", "2");
    }

    @Test
    void aChangeOfVendorWaitsUntilNoJobHasAPriorityOfItsOwn() {
        submit("{id: urgent, priority: 1}");
        Input pai = body("{policy: {QueueStrategy: fifo}}");

        assertDenied(client.put(pai), Cause.CONFLICT, "invert those of urgent");

        client.patch(Grant.ADMIN, "urgent", body("{priority: null}")).join();

        assertThat(json(client.put(pai).join().json()).get("policy")).hasToString("{\"QueueStrategy\":\"fifo\"}");
    }

    @Test
    void rulesThatDropAModeAreRefusedForAsLongAsAGroupUsesIt() throws IOException {
        Path file = site.folder.resolve("team.drl");
        String withMode = Files.readString(file);
        assertDenied(client.put(body("{policy: {Options: {queue: yours}}}")), Cause.UNDECIDABLE, "no rule declares");
        client.put(body("{policy: {Options: {queue: mine}}}")).join();

        Files.writeString(file, withMode.replace("\"mine\"", "\"yours\""));
        assertThatThrownBy(site.rules::reload)
                .isInstanceOf(Refused.class)
                .hasMessageContaining("group " + name)
                .hasMessageContaining("mine");
        client.put(body("{policy: {}}")).join();
        site.rules.reload();
        assertThat(json(group.get().join()).at("/status/round/revision").asText())
                .isEqualTo(site.rules.scheduler().rulebook().revision());

        client.put(body("{policy: {Options: {queue: yours}}}")).join();
        assertThatThrownBy(() -> site.rules.rollBack(null))
                .isInstanceOf(Refused.class)
                .hasMessageContaining("yours");
        group.delete(false).join();
        Files.writeString(file, withMode);
        site.rules.reload();
    }

    @Test
    void theOldestGoFirstAndNoNumberIsUsedAgain() {
        client.put(body("{keep: {decisions: 3, endedJobs: 1}}")).join();
        for (String id : List.of("a", "b", "c")) {
            submit("{id: " + id + "}");
            group.cancel(Grant.ADMIN, id).join();
        }

        assertThat(log()).containsExactly("cancel b", "start c", "cancel c");
        assertThat(ids(group.jobs(new JobFilter(Set.of(), null, null, null, List.of()), 0, 10)))
                .containsExactly("c");
        assertDenied(group.log(2, LogFilter.NONE, 10), Cause.GONE, "after 3, up to 6");

        submit("{id: a}");
        assertDenied(group.delete(false), Cause.CONFLICT, "force");
        group.delete(true).join();
        assertDenied(restarted().get(), Cause.NOT_FOUND, "no group");
        client.put(body("{}")).join();
        submit("{id: c}");
        assertThat(group.log(0, LogFilter.NONE, 10).join().decisions())
                .map(LogPage.Entry::seq)
                .containsExactly(8L);
    }

    @Test
    void aRunningJobIsBroughtInOnlyWhereThereIsRoom() {
        String running = "{id: %s, resources: {devices: 2}, running: {placements: [{node: n1, devices: [%s]}]}}";
        assertThat(submit(running.formatted("a", "1, 2")).get("state").asText()).isEqualTo("running");

        assertDenied(
                client.submit(Grant.ADMIN, body(running.formatted("b", "2, 3"))),
                Cause.CONFLICT,
                "device 2 of node n1");
        assertDenied(
                client.submit(Grant.ADMIN, body(running.formatted("b", ""))), Cause.MALFORMED, "must list the devices");
        assertThat(submit("{id: c, resources: {devices: 2}}").at("/running/placements/0/devices"))
                .hasToString("[0,3]");
    }

    @Test
    void whatCouldNotBeLoadedAgainOrAddressedIsRefused() {
        assertThatThrownBy(client.submit(Grant.ADMIN, body("{id: a, submittedAt: '9999-12-31T23:00-18:00'}"))::join)
                .hasCauseInstanceOf(BadInput.class)
                .hasMessageContaining("submittedAt");
        assertDenied(
                client.submit(Grant.ADMIN, body("{id: a, tags: {t: &t " + "x".repeat(128 << 10) + ", u: *t}}")),
                Cause.TOO_LARGE,
                "256 KiB");
        for (String id : List.of("..", "a\\u0000b", "x".repeat(254))) {
            assertThatThrownBy(client.submit(Grant.ADMIN, body("{\"id\": \"" + id + "\"}"))::join)
                    .hasCauseInstanceOf(BadInput.class);
        }
        for (int i = 0; i < 5; i++) {
            submit("{id: j" + i + ", replicas: 20000, nodeSelector: {a: b}}");
        }
        assertDenied(client.submit(Grant.ADMIN, body("{id: more}")), Cause.FULL, "100,000 replicas");
    }

    /** The calls gather while the group is busy with a change of policy that cannot begin. */
    private List<CompletableFuture<TextClient.Reply>> burst(Stream<String> jobs) {
        List<CompletableFuture<TextClient.Reply>> replies = new ArrayList<>();
        site.rules.withoutSwaps(() -> {
            var unused = client.put(body("{}"));
            jobs.forEach(job -> replies.add(client.submit(Grant.ADMIN, body(job))));
        });
        return replies;
    }

    private GroupCalls restarted() {
        return site.server().named(name);
    }

    private List<String> log() {
        return group.log(0, LogFilter.NONE, 1000).join().decisions().stream()
                .map(entry -> entry.decision().action() + " " + entry.decision().job())
                .toList();
    }

    private static List<String> ids(CompletableFuture<GroupJob.Page> page) {
        return json(page.join()).get("jobs").findValuesAsText("id");
    }
}

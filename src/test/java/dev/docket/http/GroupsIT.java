package dev.docket.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.docket.cli.InProcess;
import dev.docket.cli.Outcome;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The routes of resource groups and the commands over them. Each test has a group, with one node of two devices. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GroupsIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String TASK = "{id: etl, priority: 5, resources: {devices: 2}}";
    private static final String SERVICE = "{id: chat, kind: service, priority: 0, resources: {devices: 1}}";

    @TempDir
    static Path folder;

    private static RunningServer server;
    private static DescribedApi api;
    private String group;

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        server = new RunningServer(folder.resolve("log"), "--data=" + folder.resolve("data"));
        api = new DescribedApi(server);
    }

    @AfterAll
    static void stop() throws IOException {
        try (RunningServer stopping = server) {
            assertThat(stopping.log()).doesNotContain("\tat ", "internal fault");
        }
    }

    @BeforeEach
    void createGroup(TestInfo test) {
        group = test.getTestMethod().orElseThrow().getName();
        call(201, "PUT", "", "{policy: {}}");
        call(201, "PUT", "/nodes/gpu-1", "{devices: {type: A100, count: 2}}");
    }

    @Test
    void theManualsWalkThroughPreempts() throws IOException {
        group = "default";
        Matcher curl = Pattern.compile("(?m)^curl .*?(-X PUT )?\\$G(\\S*) -d '(.*)'$")
                .matcher(Files.readString(Path.of("docs/api/README.md")));
        while (curl.find()) {
            call(201, curl.group(1) == null ? "POST" : "PUT", curl.group(2), curl.group(3));
        }

        assertThat(log("")).containsExactly("train start", "train preempt", "chat start", "train wait");
        assertThat(get("").at("/status/lastSeq").asInt()).isEqualTo(4);
        assertThat(get("/nodes").at("/nodes/0/jobs").toString()).isEqualTo("[{\"id\":\"chat\",\"devices\":[0,1]}]");
        assertThat(get("/jobs/train/explanation").at("/decisions/0/action").asText())
                .isEqualTo("wait");
    }

    @Test
    void theOpenApiExamplesAreTrue() {
        group = "research";
        assertAsInExample("Group", call(201, "PUT", "", example("Group")));
        assertAsInExample("Node", call(201, "PUT", "/nodes/gpu-1", example("Node")));
        assertAsInExample("Job", submit(example("Job")));
        assertAsInExample("Log", get("/decisions"));
    }

    @Test
    void thePastIsExportedExplainedAndReplayed() throws IOException {
        submit(TASK);
        submit(SERVICE);
        call(200, "POST", "/jobs/etl/cancel", "");
        call(200, "POST", "/jobs/chat/finish", "");
        JsonNode eviction = get("/decisions?action=preempt,stop&node=gpu-1&since=2026-01-01T08:00+08:00")
                .at("/decisions/0");
        String seq = eviction.get("seq").asText();
        Path noPreemption = Files.writeString(folder.resolve("calm.yaml"), "Options: {preempt: false}");

        assertThat(get("/snapshot?seq=" + seq).get("now")).isEqualTo(eviction.get("time"));
        assertThat(get("/snapshot?at=" + eviction.get("time").asText())
                        .at("/jobs/0/id")
                        .asText())
                .isEqualTo("chat");
        assertThat(get("/jobs/etl/explanation?revision=live&seq=" + seq)
                        .at("/decisions/0/by")
                        .asText())
                .isEqualTo("chat");
        assertThat(get("/jobs/chat/explanation?seq=" + get("").at("/status/lastSeq"))
                        .get("revision"))
                .isEqualTo(eviction.get("revision"));
        assertThat(get("/history?since=1h").get("commits")).isNotEmpty();
        refused(404, "GET", "/jobs/chat/explanation?seq=1", "", "was waiting or running then");
        refused(404, "GET", "/jobs/etl/explanation?seq=1&revision=0123456789ab", "", "0123456789ab");
        refused(410, "GET", "/snapshot?at=2001-01-01", "", "it begins at");
        refused(400, "GET", "/snapshot?at=tuesday", "", "is not a date and time");
        refused(400, "GET", "/snapshot?seq=1&at=2001-01-01", "", "not both");
        refused(400, "GET", "/decisions?action=evict", "", "preempt");

        assertThat(docket("log", "--action=preempt", "--since=1h").out())
                .containsPattern("(?m)^2 .* etl +preempt +preempted: ");
        assertThat(docket("explain", "etl", "--seq", seq).out()).contains("makes room for chat");
        assertThat(docket("explain", "etl").err()).contains("runs or waits", "--seq");
        assertThat(docket("diff", "--seq", seq, "--against", noPreemption).out())
                .contains("etl", "chat", "preempt");
        assertThat(JSON.readTree(docket("diff", "--seq", seq, "-o", "json").out())
                        .get("changes"))
                .isEmpty();
        JsonNode runs = JSON.readTree(
                        docket("compare", noPreemption, "-o", "json").out())
                .get("runs");
        assertThat(runs)
                .extracting(run -> run.get("name").asText() + " " + run.get("preemptions"))
                .containsExactly("actual 1", "calm 0");
        assertThat(docket("replay", "--since=1h").out()).contains("2 jobs on 1 node with 2 devices", "cancelled");
        assertThat(docket("replay", "--cluster=1x8").err()).contains("in place of files");
    }

    @Test
    void aFieldThatIsNotDescribedFailsTheseTests() {
        JsonNode node = get("/nodes/gpu-1");
        api.assertConforms(node, "GroupNode");
        node.withObjectProperty("devices").put("colour", "red");

        assertThatThrownBy(() -> api.assertConforms(node, "GroupNode")).hasMessageContaining("'colour'");
    }

    @Test
    void aGroupIsReplacedAndRemoved() {
        call(200, "PUT", "", get("").toString());
        submit(TASK);
        refused(409, "PUT", "", "{policy: {QueueStrategy: PaiStrategyBalance}}", "priority");
        refused(422, "PUT", "", "{policy: {Options: {queue: lottery}}}", "lottery");
        refused(409, "DELETE", "", "", "force");
        call(204, "DELETE", "?force=true", "");

        refused(404, "GET", "/jobs", "", group);
        assertThat(api.call(200, "GET", "/v1/groups", "").findValuesAsText("name"))
                .doesNotContain(group);
    }

    @Test
    void aLostDeviceOrNodeRequeues() {
        submit(TASK);
        call(200, "PUT", "/nodes/gpu-1", "{devices: {type: A100, count: 3, unhealthy: [0]}}");
        assertThat(get("/nodes/gpu-1").at("/jobs/0/devices").toString()).isEqualTo("[1,2]");
        call(204, "DELETE", "/nodes/gpu-1", "");

        assertThat(get("/decisions").findValuesAsText("code")).startsWith("device-lost", "node-lost");
        refused(404, "GET", "/nodes/gpu-1", "", "gpu-1");
        refused(400, "PUT", "/nodes/gpu-1", "{name: other}", "name");
    }

    @Test
    void aJobIsSubmittedOnceChangedAndEnded() {
        JsonNode first = submit(TASK);
        assertThat(call(200, "POST", "/jobs", TASK)).isEqualTo(first);
        refused(409, "POST", "/jobs", "{id: etl}", "etl");
        submit("{id: next, tags: {old: a}, resources: {devices: 1}, priority: 9}");
        JsonNode changed = call(200, "PATCH", "/jobs/next", "{priority: 7, tags: {old: null, new: b}}");
        assertThat(changed.path("priority") + " " + changed.path("tags")).isEqualTo("7 {\"new\":\"b\"}");
        refused(422, "PATCH", "/jobs/next", "{priority: 99}", "99");
        refused(409, "POST", "/jobs/next/finish", "", "next");

        for (int repeat = 0; repeat < 2; repeat++) {
            assertThat(state(call(200, "POST", "/jobs/etl/finish", ""))).isEqualTo("finished");
            assertThat(state(call(200, "POST", "/jobs/next/cancel", ""))).isEqualTo("cancelled");
        }
        assertThat(log("?job=next")).containsExactly("next wait", "next start", "next cancel");
        refused(409, "PATCH", "/jobs/etl", "{priority: 1}", "etl");
        assertThat(state(submit("{id: odd, priority: 99}"))).isEqualTo("rejected");
    }

    @Test
    void anOutcomeDecidesWhatComesAfter() {
        assertThat(submit("{id: etl, payload: {command: [run]}, resources: {devices: 2}}")
                        .has("user"))
                .isFalse();
        assertThat(docket("submit", "--id=fit", "--after=etl").out()).contains("dependency: waits for etl to end");
        assertThat(docket("submit", "--id=tidy", "--after=etl:any", "--movable", "--checkpoint-every=30m", "-o", "json")
                        .out())
                .containsIgnoringWhitespaces(
                        "\"outcome\": \"any\"", "\"movable\": true", "\"checkpointEvery\": \"PT30M\"");
        assertThat(docket("submit", "--id=odd", "--after=none").err()).startsWith("--after: unknown job");
        submit("{id: alert, after: [{job: etl, outcome: failed}]}");

        refused(400, "POST", "/jobs/etl/finish", "{outcome: oom}", "outcome");
        call(200, "POST", "/jobs/etl/finish?run=1", "{outcome: failed}");
        assertThat(call(200, "POST", "/jobs/alert/finish", "log # ".repeat(50_000))
                        .path("warnings"))
                .hasSize(1);

        JsonNode snapshot = get("/snapshot");
        assertThat(snapshot.path("ended").findValuesAsText("outcome")).containsExactly("failed", "failed", "succeeded");
        assertThat(snapshot.at("/usage/0/deviceHours").asDouble()).isPositive();
        api.call(200, "POST", "/v1/decisions", snapshot.toString());
        assertThat(log("?job=fit")).containsExactly("fit wait", "fit reject");
    }

    @Test
    void aSweepIsSubmittedOnceAndItsJobsAreHeldQueuedAgainAndReported() {
        String sweep = "["
                + String.join(
                        ",\n\t",
                        Collections.nCopies(6, "{\"onHold\": true, \"payload\": \"" + "x".repeat(50_000) + "\"}"))
                + "]";
        List<HttpResponse<String>> answers = Stream.of("k", "k", "")
                .map(key -> server.send(server.request("/v1/groups/" + group + "/jobs")
                                .header("Idempotency-Key", key)
                                .POST(BodyPublishers.ofString(sweep)))
                        .join())
                .toList();
        assertThat(answers).map(HttpResponse::statusCode).containsExactly(201, 200, 400);
        assertThat(answers.get(1).body()).isEqualTo(answers.get(0).body());
        assertThat(call(201, "POST", "/job-lists", "{jobs: [{id: a, payload: [fit]}]}")
                        .at("/jobs/0/state")
                        .asText())
                .isEqualTo("running");
        refused(422, "POST", "/job-lists", "[{id: b, after: [b]}]", "cycle");
        refused(413, "POST", "/jobs", "{\"id\": \"b\"}" + " ".repeat(300_000), "256 KiB");

        call(200, "POST", "/jobs/a/hold", "");
        call(200, "POST", "/jobs/a/requeue?run=1", "");
        refused(400, "POST", "/jobs/a/exited", "", "run is required");
        refused(400, "POST", "/jobs/a/exited?run=1", "{exitCode: 1}", "no outcome");
        assertThat(state(call(200, "POST", "/jobs/a/exited?run=1", ""))).isEqualTo("waiting");
        call(200, "POST", "/jobs/a/release", "");
        assertThat(call(200, "POST", "/jobs/a/exited?run=2", "{outcome: failed, message: oom}")
                        .path("message")
                        .asText())
                .isEqualTo("oom");
        assertThat(log("?job=a")).containsExactly("a start", "a preempt", "a wait", "a start", "a finish");
    }

    @Test
    void mistakesAreNamed() {
        JsonNode errors = call(400, "POST", "/jobs", "id: j\nreplcas: 2\nresources: {cpu: -1}")
                .path("errors");
        assertThat(errors.findValuesAsText("path")).containsExactly("replcas", "resources.cpu");
        assertThat(errors.findValuesAsText("line")).containsExactly("2", "3");
        refused(404, "GET", "/jobs/none", "", "none");
        refused(400, "GET", "/jobs?limit=1001", "", "limit");
        refused(400, "GET", "/jobs?state=done", "", "done");
        refused(400, "GET", "/decisions?after=x", "", "after");
    }

    @Test
    void listsArePagedAndFiltered() {
        submit("{id: c, tenant: ml, tags: {team: x}, priority: 0, resources: {devices: 2}}");
        submit("{id: a, kind: notebook, tags: {team: z}, priority: 7, resources: {devices: 1}}");
        submit("{id: b, tenant: ml, priority: 3, resources: {devices: 1}}");

        assertThat(ids("limit=1")).containsExactly("c", "a", "b");
        assertThat(ids("limit=1&tenant=ml&state=waiting&state=finished")).containsExactly("b");
        assertThat(ids("kind=notebook")).containsExactly("a");
        assertThat(ids("node=gpu-1")).containsExactly("c");
        assertThat(ids("tag=team")).containsExactly("c", "a");
        assertThat(ids("tag=team%3Dz")).containsExactly("a");
        JsonNode queue = get("/queue?limit=1");
        assertThat(queue.findValuesAsText("id")).containsExactly("b");
        assertThat(queue.path("total").asInt()).isEqualTo(2);
        assertThat(log("?after=" + get("/decisions?limit=2").path("next").asText()))
                .containsExactly("b wait", "a wait");
    }

    @Test
    void oddNamesSurviveAPath() {
        for (String id : List.of("team/a", "a b+c", "训练 🚀", "it's \"x\"", "100%2F?#;v=1", "a\\b", "a/../b")) {
            String encoded = URLEncoder.encode(id, UTF_8).replace("+", "%20");
            submit("{\"id\": " + new TextNode(id) + "}");

            assertThat(get("/jobs/" + encoded).path("id").asText()).isEqualTo(id);
            assertThat(call(201, "PUT", "/nodes/" + encoded, "{cpu: 1}").path("name"))
                    .isEqualTo(new TextNode(id));
            assertThat(docket("cancel", id)).isEqualTo(new Outcome(0, id + "  cancelled\n", ""));
        }
    }

    @Test
    void eventsResumeUntilTheLogHasMovedOn() throws Exception {
        submit(TASK);
        submit(SERVICE);
        HttpResponse<Stream<String>> response = HttpClient.newHttpClient()
                .send(
                        server.request(path("/events"))
                                .header("Last-Event-ID", "2")
                                .build(),
                        BodyHandlers.ofLines());
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/event-stream");
        try (Stream<String> body = response.body()) {
            Iterator<String> lines = body.iterator();
            call(200, "POST", "/jobs/etl/cancel", "");
            for (JsonNode entry : get("/decisions?after=2").path("decisions")) {
                assertThat(next("id:", lines)).isEqualTo(entry.path("seq").asText());
                assertThat(JSON.readTree(next("data:", lines))).isEqualTo(entry);
            }
        }

        call(200, "PUT", "", "{policy: {}, keep: {decisions: 2}}");
        call(200, "POST", "/jobs/chat/finish", "");
        refused(410, "GET", "/events?after=1", "", "lastSeq");
        refused(410, "GET", "/decisions?after=1", "", "lastSeq");
        assertThat(get("/decisions").findValuesAsText("seq")).containsExactly("5", "6");
    }

    @Test
    void theSnapshotAndADryRunDecideAsTheGroupDoes() {
        call(200, "PUT", "", "{policy: {Options: {gracePeriod: 1h}}}");
        submit(TASK);
        JsonNode foreseen = call(200, "POST", "/dry-run", "{job: " + SERVICE + "}");
        assertThat(log("")).containsExactly("etl start");
        JsonNode decision = submit(SERVICE).path("decision");
        JsonNode snapshot = get("/snapshot");

        assertThat(decision.at("/reason/code").asText()).isEqualTo("awaiting-victims");
        assertThat(foreseen.path("decisions")).contains(decision);
        assertThat(snapshot.findValuesAsText("stoppingFor")).containsExactly("chat");
        assertThat(api.call(200, "POST", "/v1/decisions", snapshot.toString()).path("decisions"))
                .containsExactly(decision);
        assertThat(docket("queue").out()).containsSubsequence("etl", "stopping", "for chat", "awaiting-victims");
        assertThat(state(call(200, "POST", "/jobs/etl/stopped?run=1", ""))).isEqualTo("waiting");
        assertThat(state(get("/jobs/chat"))).isEqualTo("running");
    }

    @Test
    void anElasticJobShrinksForAnotherTeamAndGrowsAgain() {
        call(
                200,
                "PUT",
                "",
                "{policy: {Options: {gracePeriod: 1h, backfill: true, quotas: [{name: ml, guaranteed: {devices: 1}}]}}}");
        Outcome wide =
                docket("submit", "--id=wide", "--replicas=64", "--min-replicas=1", "--time-limit=2h", "--devices=1");
        assertThat(wide.out()).contains("1-64 x 1 device", " of 64 replicas");
        submit("{id: own, tenant: ml, resources: {devices: 1}}");

        assertThat(get("/jobs/own/explanation").at("/quotas/0/name").asText()).isEqualTo("ml");
        assertThat(get("/quotas").findValuesAsText("name")).containsExactly("default", "ml");
        assertThat(get("/quotas").at("/quotas/0/jobs").asInt()).isPositive();
        assertThat(get("/jobs/wide").path("timeLimit").asText()).isEqualTo("PT2H");
        assertThat(docket("queue").out()).contains("to stop 1 for own");
        assertThat(call(200, "POST", "/jobs/wide/shrunk?replicas=64", "").has("stopBy"))
                .isTrue();
        assertThat(call(200, "POST", "/jobs/wide/shrunk", "").has("stopBy")).isFalse();
        refused(409, "PUT", "", "{policy: {Options: {quotas: [{name: other}]}}}", "tenant ml has no quota");
        call(200, "POST", "/jobs/own/finish", "");
        assertThat(log("?job=wide")).containsExactly("wide start", "wide shrink", "wide shrunk", "wide grow");
    }

    @Test
    void aTimeLimitFallsDueByItself() throws Exception {
        call(200, "PUT", "", "{policy: {Options: {enforceTimeLimits: true, gracePeriod: 1h}}}");
        submit("{id: etl, timeLimit: 0.1s}");

        server.await(() -> state(get("/jobs/etl")).equals("stopping"));

        assertThat(docket("queue").out()).contains("to stop for good; time-limit");
        assertThat(call(200, "POST", "/jobs/etl/stopped", "").path("outcome").asText())
                .isEqualTo("failed");
        assertThat(log("")).containsExactly("etl start", "etl stop", "etl finish");
    }

    @Test
    void aGracePeriodFallsDueByItself() throws Exception {
        call(200, "PUT", "", "{policy: {Options: {gracePeriod: 1s}}}");
        submit(TASK);
        assertThat(state(submit(SERVICE))).isEqualTo("waiting");
        server.await(() -> state(get("/jobs/chat")).equals("running"));

        assertThat(get("/decisions?job=etl").findValuesAsText("code")).contains("grace-period-ended");
    }

    @Test
    void submitShowsTheDecisionOrTheMistake() throws IOException {
        Path file = Files.writeString(folder.resolve("job.yaml"), "id: j\nresources: {cpu: -1}\n");
        assertThat(docket("submit", file))
                .isEqualTo(new Outcome(2, "", file + ":2: resources.cpu: \"-1\" must not be negative\n"));
        assertThat(docket("submit", "--id=j", "--cpu=-1"))
                .isEqualTo(new Outcome(2, "", "--cpu: \"-1\" must not be negative\n"));
        assertThat(docket("submit", Files.writeString(file, TASK)).out()).contains("running", "gpu-1, devices 0-1");

        Outcome waits = docket("submit", "--id=w", "--priority=7", "--devices=1", "--memory=4", "--tag=a=b", "-ojson");
        assertThat(waits.exitCode()).isZero();
        assertThat(JSON.readTree(waits.out()).at("/tags/a").asText()).isEqualTo("b");
        assertThat(waits.err()).contains("warning: --memory: 4 is under 1Mi");
        Outcome rejected = docket("submit", "--id=odd", "--priority=99");
        assertThat(rejected.exitCode()).isEqualTo(2);
        assertThat(rejected.out()).contains("rejected", "invalid-request");
    }

    @Test
    void queueNodesAndCancelShowTheGroup() {
        assertThat(docket("queue").err()).contains("runs or waits");
        submit("{id: late, priority: 7, tenant: ml, resources: {devices: 3}}");
        submit(TASK);
        submit("{id: soon, priority: 6, tenant: ml, resources: {devices: 1}}");

        assertThat(listed("queue")).containsExactly("etl", "soon", "late");
        assertThat(listed("queue", "--tenant=ml")).containsExactly("soon", "late");
        assertThat(listed("queue", "--limit=1")).containsExactly("etl", "soon");
        assertThat(docket("queue", "--limit=1").err()).contains("only the first 1 waiting");
        assertThat(docket("nodes").out()).containsPattern("gpu-1 +A100 +2 +0 +0 +full +etl");
        Outcome cancelled = docket("cancel", "etl", "none", "late");
        assertThat(cancelled.exitCode()).isEqualTo(2);
        assertThat(cancelled.err()).hasLineCount(1).contains("none");
        assertThat(listed("queue")).containsExactly("soon");
        assertThat(listed("queue", "--all")).containsExactly("soon", "late", "etl");
        String meant = group;
        group += "x";
        assertThat(docket("nodes").err()).contains("there is no group", "did you mean " + meant);
    }

    private Outcome docket(Object... args) {
        Stream<String> where = Stream.of("--server=" + server.address(), "--group=" + group);
        return InProcess.docket().run(Stream.concat(Stream.of(args), where).toArray());
    }

    private Stream<String> listed(Object... args) {
        return docket(args).out().lines().skip(1).map(row -> row.substring(0, row.indexOf(' ')));
    }

    private String path(String route) {
        return "/v1/groups/" + group + route;
    }

    private JsonNode call(int status, String method, String route, String body) {
        return api.call(status, method, path(route), body);
    }

    private JsonNode get(String route) {
        return call(200, "GET", route, "");
    }

    private JsonNode submit(String job) {
        return call(201, "POST", "/jobs", job);
    }

    private void refused(int status, String method, String route, String body, String named) {
        assertThat(call(status, method, route, body).path("detail").asText()).contains(named);
    }

    private List<String> ids(String query) {
        JsonNode page = get("/jobs?" + query);
        List<String> ids = new ArrayList<>(page.findValuesAsText("id"));
        while (page.has("next")) {
            page = get("/jobs?" + query + "&after=" + page.path("next").asText());
            ids.addAll(page.findValuesAsText("id"));
        }
        return ids;
    }

    private Stream<String> log(String query) {
        return get("/decisions" + query)
                .path("decisions")
                .valueStream()
                .map(entry ->
                        entry.path("job").asText() + " " + entry.path("action").asText());
    }

    private static String state(JsonNode job) {
        return job.path("state").asText();
    }

    private static String next(String field, Iterator<String> lines) {
        String line = lines.next();
        return line.startsWith(field) ? line.substring(field.length()).strip() : next(field, lines);
    }

    private static String example(String name) {
        return api.example(name + "Request").toString();
    }

    /** But for the times, and what changes whenever a rule is reworded. */
    private static void assertAsInExample(String name, JsonNode answer) {
        JsonNode promised = api.example(name + "Answer");
        for (String field : List.of("time", "since", "submittedAt", "queuedAt", "revision", "rules")) {
            Stream.of(answer, promised)
                    .flatMap(document -> document.findParents(field).stream())
                    .forEach(parent -> ((ObjectNode) parent).putNull(field));
        }
        assertThat(answer).isEqualTo(promised);
    }
}

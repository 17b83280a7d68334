package dev.docket.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.Slow;
import dev.docket.cli.InProcess;
import dev.docket.cli.Outcome;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** The commands that submit and change jobs, against a real server. */
@Slow
class JobCommandsIT {
    private static RunningServer server;

    @TempDir
    private Path folder;

    private String group;

    @BeforeAll
    static void serve(@TempDir Path home) throws Exception {
        server = new RunningServer(home.resolve("log"), "--data=" + home.resolve("data"));
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @BeforeEach
    void createGroup(TestInfo test) {
        group = test.getTestMethod().orElseThrow().getName();
        call("PUT", "", "{policy: {}}");
        call("PUT", "/nodes/gpu-1", "{devices: {type: A100, count: 2}}");
    }

    @Test
    void aCommandBecomesThePayloadWordForWord() {
        Outcome first = docket(
                "submit",
                "--parsable",
                "--env=A=b=c",
                "--chdir=/srv",
                "--",
                "train",
                "--id",
                "--",
                "",
                "1.10",
                "@x",
                "${HOME}");
        String id = first.out().strip();

        assertThat(job(id).path("payload").toString()).isEqualTo("""
                {"command":["train","--id","--","","1.10","@x","${HOME}"],"env":{"A":"b=c"},"cwd":"/srv"}""");
        assertThat(docket("submit", "--after", id, "--", "hostname").out()).contains("waits for " + id);
        assertThat(job(docket("submit", "--parsable", "--", "hostname").out().strip())
                        .at("/payload/command/0")
                        .asText())
                .isEqualTo("hostname");
    }

    @Test
    void twoDashesMayStillPrecedeAFile() throws IOException {
        Path file = Files.writeString(folder.resolve("job"), "id: etl");

        assertThat(docket("submit", "--parsable", "--", file).out()).isEqualTo("etl\n");
    }

    @Test
    void aBatchScriptIsNotTakenForAJobsFile() throws IOException {
        Path file = Files.writeString(folder.resolve("job.sh"), "#!/bin/sh\npwd\n");

        assertThat(docket("submit", file).err()).contains("is a script", "goes after --");
    }

    @Test
    void onlyTheSameKeyRepeatsAJobWithoutAnId() {
        Outcome first = docket("submit", "--parsable", "--devices=1", "--idempotency-key=k");

        assertThat(docket("submit", "--parsable", "--devices=1", "--idempotency-key=k"))
                .isEqualTo(first);
        assertThat(docket("submit", "--parsable", "--devices=1").out())
                .isNotBlank()
                .isNotEqualTo(first.out());
    }

    @Test
    void aListIsSubmittedWholeOrNotAtAll() throws IOException {
        Path file = Files.writeString(folder.resolve("jobs.yaml"), "- {id: a}\n- {id: b, after: [a], replcas: 2}\n");
        Outcome mistaken = docket("submit", file);
        assertThat(mistaken.exitCode()).isEqualTo(2);
        assertThat(mistaken.err()).startsWith(file + ":2: ").contains("did you mean replicas");
        Outcome rejected = docket("submit", Files.writeString(file, "- {id: a}\n- {id: odd, priority: 99}\n"));
        assertThat(rejected.exitCode()).isEqualTo(2);
        assertThat(rejected.err()).contains("Nothing is submitted", "line 2");
        assertThat(call("GET", "/jobs", "").path("jobs")).isEmpty();

        Outcome whole = docket(
                "submit", Files.writeString(file, "jobs:\n- {id: a}\n- {id: b, after: [a], resources: {memory: 4}}\n"));

        assertThat(whole.exitCode()).isZero();
        assertThat(whole.out()).containsPattern("\na +running .*\nb +waiting ");
        assertThat(whole.err()).hasLineCount(1).contains("warning", "under 1Mi");
    }

    @Test
    void jobsAreHeldReleasedAndQueuedAgain() throws IOException {
        Path file = Files.writeString(
                folder.resolve("jobs.yaml"), "[{id: a, resources: {devices: 2}}, {id: b, resources: {devices: 2}}]");
        assertThat(docket("submit", "--hold", file).out())
                .containsPattern("\na +waiting .*on-hold.*\nb +waiting .*on-hold");
        assertThat(docket("submit", "--hold", "--id=c").out()).contains("on-hold");

        Outcome released = docket("release", "a", "none", "b");
        assertThat(released.exitCode()).isEqualTo(2);
        assertThat(released.out()).containsPattern("\na +running .*\nb +waiting .*no-room");
        assertThat(docket("hold", "b").out()).contains("on-hold");
        assertThat(docket("queue").out()).containsPattern("\nb +waiting .*on-hold");
        assertThat(docket("log", "--job=b").out()).contains("on-hold");

        assertThat(docket("requeue", "a").exitCode()).isZero();
        assertThat(job("a").path("runs").asInt()).isEqualTo(2);
        assertThat(docket("hold", "a").out()).containsPattern("running .*on hold once it is back in the queue");
    }

    @Test
    void updateChangesWhatItNames() {
        docket("submit", "--id=a", "--tag=old=1");
        assertThat(docket("update", "a", "--time-limit=+1h").err()).contains("has no time limit");
        assertThat(docket("update", "a", "--time-limit=+30").err()).contains("give a unit, as in +30m");
        assertThat(docket("update", "a", "--time-limit=soon").err()).startsWith("--time-limit: \"soon\"");

        docket("update", "a", "--time-limit=2:00:00", "--priority=3", "--tag=new=2", "--remove-tag=old");

        assertThat(docket("update", "a", "--time-limit=+30m").out()).containsPattern("\na +running +3 +150m +new=2\n");
        assertThat(docket("update", "a", "--time-limit=none").exitCode()).isZero();
        assertThat(job("a").has("timeLimit")).isFalse();
    }

    @Test
    void aReportsMessageIsShownAsText() {
        docket("submit", "--id=a");
        call("POST", "/jobs/a/exited?run=1", "{outcome: failed, message: \"out of\\e[2J\\nmemory\"}");

        for (Outcome table : List.of(docket("queue", "--all"), docket("log", "--action=finish"))) {
            assertThat(table.out()).hasLineCount(2).contains("failed: out of\\u001b[2J", "memory");
        }
    }

    private Outcome docket(String command, Object... args) {
        Stream<String> head = Stream.of(command, "--server=" + server.address(), "--group=" + group);
        return InProcess.docket().run(Stream.concat(head, Stream.of(args)).toArray());
    }

    private JsonNode job(String id) {
        return call("GET", "/jobs/" + id, "");
    }

    private JsonNode call(String method, String route, String body) {
        HttpResponse<String> response = server.send(server.request("/v1/groups/" + group + route)
                        .method(method, HttpRequest.BodyPublishers.ofString(body)))
                .join();
        assertThat(response.statusCode()).as(response.body()).isLessThan(300);
        return RunningServer.json(response);
    }
}

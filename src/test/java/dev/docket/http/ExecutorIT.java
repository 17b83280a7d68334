package dev.docket.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.docket.Slow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example executor against a real server, and judges it by what its jobs' processes have really done. */
@Slow
class ExecutorIT {
    /** Each process writes what it does to one journal, and works until the test makes a file that names it and its exit status. */
    private static final String WORKER = """
            note() { echo "$DOCKET_JOB $DOCKET_RUN.$DOCKET_REPLICA $*" >>journal; }
            trap 'note stopped; [ "$STUBBORN" ] || { echo saved >"$DOCKET_JOB_DIR/checkpoint"; exit 0; }' TERM
            echo $$ >"$DOCKET_JOB.$DOCKET_REPLICA.pid"
            [ -f "$DOCKET_JOB_DIR/checkpoint" ] && note "resumed on $DOCKET_DEVICES" || note "began on $DOCKET_DEVICES"
            until [ -s "$DOCKET_JOB.exit" ] || [ ! -f worker.sh ]; do sleep 0.05; done
            note exited
            exit "$(cat "$DOCKET_JOB.exit")"
            """;

    private static final String WORKS = "payload: {command: [sh, worker.sh]}";
    private static final String EXECUTOR =
            Path.of("examples/executor/executor.py").toAbsolutePath().toString();

    private static RunningServer server;

    private final List<Process> started = new ArrayList<>();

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
    void createGroup(TestInfo test) throws IOException {
        group = test.getTestMethod().orElseThrow().getName();
        Files.writeString(folder.resolve("worker.sh"), WORKER);
        Files.writeString(folder.resolve("journal"), "");
        makeGroup();
    }

    /** A worker that is left ends once its script has gone. */
    @AfterEach
    void endProcesses() throws Exception {
        started.forEach(ExecutorIT::kill);
        Files.delete(folder.resolve("worker.sh"));
        server.await(() -> keepers().isEmpty());
        assertThat(read("executor.log")).doesNotContain("Traceback");
    }

    @Test
    void aPipelineSurvivesAPreemptionAFailureAndTheExecutorsDeath() throws Exception {
        call("PUT", "", "{policy: {ResourceRule: {DefaultPriority: 5}, Options: {gracePeriod: 1h}}}");
        Process executor = executor();
        call("POST", "/jobs", """
                - {id: prepare, resources: {devices: 1}, WORKS}
                - {id: train, after: [prepare], resources: {devices: 2}, WORKS}
                - {id: report, after: [{job: train, outcome: failed}], WORKS}
                """.replace("WORKS", WORKS));

        // One process ends while there is no executor.
        awaitNote("prepare 1.0 began on 0");
        kill(executor);
        exit("prepare", 0);
        server.await(() -> keepers().isEmpty());
        executor = executor();

        // Another runs through a restart, and is then preempted by an executor that has not started it.
        awaitNote("train 1.0 began on 0,1");
        kill(executor);
        executor();
        submit("id: chat, kind: service, priority: 0, resources: {devices: 2}");
        awaitNote("chat 1.0 began on 0,1");
        exit("chat", 0);
        awaitNote("train 2.0 resumed on 0,1");
        exit("train", 3);
        exit("report", 0);

        assertThat(awaitOutcome("report")).isEqualTo("succeeded");
        assertThat(journal())
                .containsExactly(
                        "prepare 1.0 began on 0", "prepare 1.0 exited",
                        "train 1.0 began on 0,1", "train 1.0 stopped",
                        "chat 1.0 began on 0,1", "chat 1.0 exited",
                        "train 2.0 resumed on 0,1", "train 2.0 exited",
                        "report 1.0 began on ", "report 1.0 exited");
        assertThat(awaitOutcome("prepare")).isEqualTo("succeeded");
        assertThat(awaitOutcome("train")).isEqualTo("failed");
        assertThat(job("train").toString()).contains("replica 0 exited with status 3");
    }

    @Test
    void noKillOfTheExecutorStartsAJobTwiceOrLosesOne() throws Exception {
        List<String> ids =
                IntStream.range(0, 12).mapToObj(number -> "j" + number).toList();
        for (String id : ids) {
            exit(id, 0);
            submit("id: %s, resources: {devices: 1}".formatted(id));
        }

        var random = new Random(1);
        while (!call("GET", "/jobs?state=running&state=waiting", "")
                .path("jobs")
                .isEmpty()) {
            long before = read("executor.log").lines().count();
            Process executor = executor();
            server.await(() -> read("executor.log").lines().count() > before);
            Thread.sleep(random.nextInt(60));
            kill(executor);
            assertThat(started).hasSizeLessThan(500);
        }

        assertThat(journal()).hasSize(2 * ids.size());
        for (String id : ids) {
            assertThat(journal())
                    .filteredOn(note -> note.startsWith(id + " 1.0 "))
                    .hasSize(2);
            assertThat(awaitOutcome(id)).isEqualTo("succeeded");
        }
    }

    @Test
    void aVictimsWholeProcessGroupIsGoneBeforeThePreemptorStarts() throws Exception {
        executor("--kill-after=1");
        call("POST", "/jobs", """
                {id: deaf, resources: {devices: 2}, payload: {command: [sh, -c, 'sh worker.sh; true'], env: {STUBBORN: 1}}}""");
        awaitNote("deaf 1.0 began on 0,1");
        // An orphan can stay a zombie for a while, but it then holds no lock.
        call("POST", "/jobs", """
                {id: chat, kind: service, priority: 0, resources: {devices: 2},
                 payload: {command: [flock, --nonblock, state/jobs/deaf/1.0.log, sh, worker.sh]}}""");

        server.await(
                () -> journal().contains("chat 1.0 began on 0,1") || job("chat").has("outcome"));

        assertThat(journal()).containsExactly("deaf 1.0 began on 0,1", "deaf 1.0 stopped", "chat 1.0 began on 0,1");
        assertThat(isWorking("deaf.0")).isFalse();
        assertThat(job("deaf").path("state").asText()).isEqualTo("waiting");
    }

    @Test
    void theEndOfAGracePeriodAndACancellationKill() throws Exception {
        call("PUT", "", "{policy: {ResourceRule: {DefaultPriority: 5}, Options: {gracePeriod: 1s}}}");
        executor("--kill-after=3600");
        call(
                "POST",
                "/jobs",
                "{id: deaf, resources: {devices: 2}, payload: {command: [sh, worker.sh], env: {STUBBORN: 1}}}");
        awaitNote("deaf 1.0 began on 0,1");
        submit("id: chat, kind: service, priority: 0, resources: {devices: 2}");
        awaitNote("chat 1.0 began on 0,1");
        assertThat(isWorking("deaf.0")).isFalse();

        call("POST", "/jobs/deaf/cancel", "");
        call("POST", "/jobs/chat/cancel", "");

        awaitNote("chat 1.0 stopped");
    }

    @Test
    void anElasticJobLosesAndRegainsOneProcess() throws Exception {
        call("PUT", "", "{policy: {ResourceRule: {DefaultPriority: 5}, Options: {gracePeriod: 1h}}}");
        Process executor = executor();
        submit("id: wide, replicas: 2, minReplicas: 1, resources: {devices: 1}");
        awaitNote("wide 1.0 began on 0");
        awaitNote("wide 1.1 began on 1");
        submit("id: chat, kind: service, priority: 0, resources: {devices: 1}");
        awaitNote("chat 1.0 began on 1");
        exit("chat", 0);
        awaitNote("wide 1.1 resumed on 1");

        // This shrink is learnt from the job, and not from the log.
        kill(executor);
        submit("id: talk, kind: service, priority: 0, resources: {devices: 1}");
        executor();
        awaitNote("talk 1.0 began on 1");
        exit("wide", 0);

        assertThat(awaitOutcome("wide")).isEqualTo("succeeded");
        assertThat(journal().stream().skip(2))
                .containsExactly(
                        "wide 1.1 stopped",
                        "chat 1.0 began on 1",
                        "chat 1.0 exited",
                        "wide 1.1 resumed on 1",
                        "wide 1.1 stopped",
                        "talk 1.0 began on 1",
                        "wide 1.0 exited");
    }

    @Test
    void aGapInTheLogAndAGroupThatIsMadeAnewAreMendedFromTheJobs() throws Exception {
        call("PUT", "", "{keep: {decisions: 1}}");
        Process executor = executor();
        submit("id: old, resources: {devices: 1}");
        submit("id: kept, resources: {devices: 1}");
        awaitNote("old 1.0 began on 0");
        awaitNote("kept 1.0 began on 1");

        signal("STOP", executor);
        call("POST", "/jobs/old/cancel", "");
        submit("id: new, resources: {devices: 1}");
        server.await(() -> {
            call("POST", "/jobs", "{after: [kept]}");
            return server.get("/v1/groups/" + group + "/decisions?after=2").statusCode() == 410;
        });
        signal("CONT", executor);
        awaitNote("new 1.0 began on 0");
        assertThat(read("executor.log")).contains("answered 410");
        assertThat(journal().stream().skip(2)).containsExactly("old 1.0 stopped", "new 1.0 began on 0");

        kill(executor);
        call("DELETE", "?force=true", "");
        makeGroup();
        submit("id: new, resources: {devices: 1}");
        executor();
        await("a new job that finds no checkpoint", () -> Collections.frequency(journal(), "new 1.0 began on 0") == 2);
        assertThat(journal()).contains("kept 1.0 stopped", "new 1.0 stopped");
    }

    @Test
    void aBadPayloadOrAFailedReplicaFailsItsJobAlone() throws Exception {
        executor();
        call("POST", "/jobs", """
                - {id: text, payload: echo}
                - {id: typo, payload: {comand: [echo]}}
                - {id: float, payload: {command: [sleep, 1.10]}}
                - {id: missing, payload: {command: [./no-such-program]}}
                - {id: gang, replicas: 2, payload: {command: [sh, -c, 'test $DOCKET_REPLICA = 0 && exec sh worker.sh']}}
                - {id: bare}
                - {id: ../up, payload: {command: [sh, -c, 'echo "$DOCKET_JOB_DIR$DOCKET_TOKEN" >seen']}}
                """);

        Map<String, String> messages = Map.of(
                "text",
                "must be an object",
                "typo",
                "unknown key 'comand'",
                "float",
                "command[1] must be a string",
                "missing",
                "could not start",
                "gang",
                "replica 1 exited with status 1");
        for (var failure : messages.entrySet()) {
            assertThat(awaitOutcome(failure.getKey())).isEqualTo("failed");
            assertThat(job(failure.getKey()).toString()).contains(failure.getValue());
        }
        assertThat(awaitOutcome("..%2Fup")).isEqualTo("succeeded");
        assertThat(read("seen")).matches(".*/state/jobs/_\\p{XDigit}+\n").doesNotContain("secret");
        assertThat(job("bare").path("state").asText()).isEqualTo("running");
    }

    @Test
    void aKilledKeeperTakesItsProcessesAlong() throws Exception {
        executor();
        submit("id: train");
        awaitNote("train 1.0 began on ");

        worker("train.0").orElseThrow().parent().orElseThrow().destroyForcibly();

        assertThat(awaitOutcome("train")).isEqualTo("failed");
        assertThat(job("train").toString()).contains("its keeper was killed");
        server.await(() -> !isWorking("train.0"));
    }

    @Test
    void aSecondCopyIsRefusedAndAServerThatIsAwayChangesNothing() throws Exception {
        Process mistyped = executor("--group=mistyped");
        server.await(() -> read("executor.log").contains("answered 404"));
        kill(mistyped);
        Files.delete(folder.resolve("executor.log"));
        Process first = executor();
        submit("id: train");
        awaitNote("train 1.0 began on ");
        assertThat(executor().onExit().get(2, TimeUnit.MINUTES).exitValue()).isEqualTo(1);
        assertThat(read("executor.log")).contains("another executor is using state");
        kill(first);

        HttpServer away = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        away.createContext("/", HttpExchange::close);
        away.start();
        try {
            Process unanswered =
                    executor("--server=http://127.0.0.1:" + away.getAddress().getPort());
            server.await(() -> read("executor.log").contains("trying again"));
            assertThat(unanswered.isAlive()).isTrue();
            kill(unanswered);
        } finally {
            away.stop(0);
        }
        executor();
        exit("train", 0);

        assertThat(awaitOutcome("train")).isEqualTo("succeeded");
        assertThat(journal()).containsExactly("train 1.0 began on ", "train 1.0 exited");
    }

    @Test
    void theDemoResumesAProcessAndLeavesNothingBehind() throws Exception {
        Path docket = Files.writeString(folder.resolve("docket"), """
                #!/bin/sh
                exec '%s/bin/java' -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -jar target/docket-runner.jar "$@"
                """.formatted(System.getProperty("java.home")));
        assertThat(docket.toFile().setExecutable(true)).isTrue();
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        var demo = new ProcessBuilder("examples/executor/demo.py");
        demo.environment()
                .putAll(Map.of(
                        "DOCKET",
                        docket.toString(),
                        "DOCKET_CACHE",
                        "target/rule-cache",
                        "TMPDIR",
                        temporary.toString()));

        Process running = start(demo, "demo.log");
        try {
            assertThat(running.waitFor(3, TimeUnit.MINUTES))
                    .as(read("demo.log"))
                    .isTrue();
        } finally {
            running.destroy();
            running.waitFor();
        }

        assertThat(read("demo.log"))
                .containsPattern(
                        "(?s)saved a checkpoint at step (\\d+).*chat +\\| is done.*resumes after step \\1 .*train finish +succeeded")
                .containsOnlyOnce("step 1 of");
        assertThat(running.exitValue()).isZero();
        assertThat(temporary).isEmptyDirectory();
        assertThat(processesNaming(temporary)).isEmpty();
    }

    private void makeGroup() {
        call("PUT", "", "{policy: {ResourceRule: {DefaultPriority: 5}}}");
        call("PUT", "/nodes/gpu-1", "{devices: {type: A100, count: 2}}");
    }

    private Process executor(String... options) throws IOException {
        var executor = new ProcessBuilder(Stream.concat(Stream.of("python3", EXECUTOR, "state"), Stream.of(options))
                .toList());
        executor.environment()
                .putAll(Map.of(
                        "DOCKET_SERVER",
                        server.address().toString(),
                        "DOCKET_GROUP",
                        group,
                        "DOCKET_TOKEN",
                        "a-secret-of-the-executor"));
        return start(executor.directory(folder.toFile()), "executor.log");
    }

    private Process start(ProcessBuilder command, String log) throws IOException {
        Process process = command.redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve(log).toFile()))
                .start();
        started.add(process);
        return process;
    }

    private static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }

    private static void signal(String name, Process process) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private List<ProcessHandle> keepers() {
        return processesNaming(folder.resolve("state/keepers"));
    }

    private static List<ProcessHandle> processesNaming(Path path) {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(path.toString()))
                .toList();
    }

    private Optional<ProcessHandle> worker(String replica) throws IOException {
        return ProcessHandle.of(Long.parseLong(read(replica + ".pid").strip()));
    }

    /** A zombie has no command. */
    private boolean isWorking(String replica) throws IOException {
        return worker(replica).flatMap(process -> process.info().command()).isPresent();
    }

    private void submit(String fields) {
        call("POST", "/jobs", "{" + fields + ", " + WORKS + "}");
    }

    private void exit(String job, int status) throws IOException {
        Files.writeString(folder.resolve(job + ".exit"), Integer.toString(status));
    }

    private List<String> journal() throws IOException {
        return read("journal").lines().toList();
    }

    private String read(String name) throws IOException {
        Path file = folder.resolve(name);
        return Files.exists(file) ? Files.readString(file) : "";
    }

    private void awaitNote(String note) throws IOException {
        await(note, () -> journal().contains(note));
    }

    private String awaitOutcome(String id) throws IOException {
        await("the end of " + id, () -> job(id).has("outcome"));
        return job(id).path("outcome").asText();
    }

    private void await(String what, Callable<Boolean> condition) throws IOException {
        try {
            server.await(condition);
        } catch (Exception | AssertionError failure) {
            throw new AssertionError(
                    "Waited in vain for " + what + ":\n" + read("journal") + read("executor.log"), failure);
        }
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

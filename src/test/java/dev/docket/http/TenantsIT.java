package dev.docket.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.Slow;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of caller is shown of another tenant's jobs, and of payloads. */
@Slow
class TenantsIT {
    private static final String GROUP = "/v1/groups/shared";

    @TempDir
    private static Path root;

    private static RunningServer server;

    @BeforeAll
    static void start() throws Exception {
        Path tokens = Files.writeString(root.resolve("tokens.yaml"), """
                tokens:
                - {name: boss, role: admin, token: the-token-of-boss}
                - {name: dashboard, role: reader, token: the-token-of-dashboard}
                - {name: anyone, role: submitter, token: the-token-of-anyone}
                - {name: team-ci, role: submitter, tenant: team-1, token: the-token-of-team-ci}
                - {name: team-view, role: reader, tenant: team-1, token: the-token-of-team-view}
                - {name: team-user, role: submitter, tenant: team-1, reads: tenant, token: the-token-of-team-user}
                """);
        server = new RunningServer(root.resolve("log"), "--tokens=" + tokens, "--data=" + root.resolve("data"));
        ok(
                "boss",
                "PUT",
                GROUP,
                "{policy: {Options: {queue: traversal, quotas: [{name: team-1}, {name: team-10}, {name: team-2}]}}}");
        ok("boss", "PUT", GROUP + "/nodes/n", "{devices: {type: T4, count: 3}}");
        submit("boss", "theirs-running", "team-10", 1);
        submit("boss", "ours-running", "team-1", 2);
        submit("boss", "theirs-waiting", "team-10", 3);
        submit("boss", "ours-waiting", "team-1", 2);
        submit("boss", "theirs-ended", "team-10", 0);
        submit("boss", "ours-ended", "team-1", 0);
        submit("anyone", "loose", "team-2", 0);
        ok("boss", "POST", GROUP + "/jobs/theirs-ended/finish", "");
        ok("boss", "POST", GROUP + "/jobs/ours-ended/finish", "");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                GROUP + "/jobs",
                GROUP + "/queue",
                GROUP + "/nodes",
                GROUP + "/nodes/n",
                GROUP + "/decisions",
                GROUP + "/decisions?order=newest",
                GROUP + "/jobs?node=n",
                "/console/data/groups/shared",
                "/console/data/groups/shared/ended"
            })
    void aLimitedCallerSeesItsOwnJobsAndNoOthers(String path) {
        assertThat(ok("dashboard", "GET", path, "")).contains("ours-", "theirs-");
        for (String limited : List.of("team-view", "team-user")) {
            assertThat(ok(limited, "GET", path, "")).contains("ours-").doesNotContain("theirs-", "team-10", "loose");
        }
        assertThat(ok("team-ci", "GET", path, ""))
                .as("a submitter's tenant alone limits no reading")
                .contains("theirs-");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/explanation", "/explanation?seq=3"})
    void anotherTenantsJobIsLikeOneThatDoesNotExist(String rest) {
        String unknown =
                send("team-view", "GET", GROUP + "/jobs/nobodys" + rest, "").body();
        for (String job : List.of("theirs-running", "theirs-waiting", "theirs-ended")) {
            HttpResponse<String> answer = send("team-view", "GET", GROUP + "/jobs/" + job + rest, "");
            assertThat(answer.statusCode()).isEqualTo(404);
            assertThat(answer.body().replace(job, "nobodys")).isEqualTo(unknown);
        }
        assertThat(ok("team-view", "GET", GROUP + "/jobs/ours-running" + rest, ""))
                .contains("ours-running");
    }

    @Test
    void anExplanationListsOnlyTheTenantsRunningJobs() {
        String path = GROUP + "/jobs/ours-waiting/explanation";
        assertThat(runningJobs("dashboard", path)).contains("ours-running", "theirs-running");
        assertThat(runningJobs("team-view", path)).containsExactly("ours-running");
    }

    @Test
    void takenDevicesDoNotLookFreeAndOnlyItsOwnQuotaIsListed() {
        JsonNode overview = RunningServer.json(send("team-view", "GET", "/console/data/groups/shared", ""));
        assertThat(overview.at("/nodes/0/replicas").findValuesAsText("job")).contains("", "ours-running");
        assertThat(overview.path("queue").findValuesAsText("job")).containsExactly("ours-waiting");
        assertThat(RunningServer.json(send("team-view", "GET", GROUP + "/quotas", ""))
                        .findValuesAsText("name"))
                .containsExactly("team-1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                GROUP + "/snapshot",
                GROUP + "/history",
                GROUP + "/jobs?tenant=team-10",
                GROUP + "/decisions?tenant=team-10",
                "/q/metrics"
            })
    void whatWouldShowOtherTenantsIsRefused(String path) {
        HttpResponse<String> answer = send("team-view", "GET", path, "");
        assertThat(answer.statusCode()).isEqualTo(403);
        assertThat(answer.body()).contains("may read only", "team-1");
    }

    @ParameterizedTest
    @CsvSource({"boss, theirs ours loose", "dashboard, ''", "anyone, loose", "team-ci, ours", "team-view, ours"})
    void payloadsGoToTheirTenantTheirUserAndAdmins(String caller, String owners) throws Exception {
        List<String> answers = new ArrayList<>(List.of(events(caller)));
        for (String path : List.of("/jobs", "/decisions")) {
            answers.add(ok(caller, "GET", GROUP + path, ""));
        }
        answers.add(Stream.of("theirs-running", "ours-running", "loose")
                .map(job -> send(caller, "GET", GROUP + "/jobs/" + job, "").body())
                .collect(Collectors.joining()));
        for (String answer : answers) {
            assertThat(Stream.of("theirs", "ours", "loose")
                            .filter(owner -> answer.contains("secret of " + owner))
                            .collect(Collectors.joining(" ")))
                    .isEqualTo(owners);
        }
    }

    @Test
    void noOtherRouteShowsAPayload() {
        assertThat(ok("anyone", "PATCH", GROUP + "/jobs/theirs-waiting", "{}"))
                .doesNotContain("secret")
                .contains("\"payloadHidden\":true");
        for (String path : List.of(
                GROUP + "/queue",
                GROUP + "/snapshot",
                GROUP + "/history",
                "/console/data/groups/shared",
                "/console/data/groups/shared/ended")) {
            assertThat(ok("dashboard", "GET", path, "")).as(path).doesNotContain("secret");
        }
    }

    /** The stream up to the entry with which ours-ended ends, which is the last. */
    private static String events(String caller) throws Exception {
        HttpRequest request = server.request(GROUP + "/events")
                .header("Authorization", "Bearer the-token-of-" + caller)
                .build();
        try (Stream<String> lines = HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofLines())
                .body()) {
            return lines.takeWhile(line -> !(line.contains("ours-ended") && line.contains("finish")))
                    .collect(Collectors.joining("\n"));
        }
    }

    private static List<String> runningJobs(String caller, String path) {
        return RunningServer.json(send(caller, "GET", path, ""))
                .path("runningJobs")
                .findValuesAsText("job");
    }

    private static void submit(String caller, String id, String tenant, int devices) {
        ok(
                caller,
                "POST",
                GROUP + "/jobs",
                "{id: %s, tenant: %s, resources: {devices: %d}, payload: secret of %s}"
                        .formatted(id, tenant, devices, id));
    }

    private static String ok(String caller, String method, String path, String body) {
        HttpResponse<String> answer = send(caller, method, path, body);
        assertThat(answer.statusCode()).as(answer.body()).isLessThan(300);
        return answer.body();
    }

    private static HttpResponse<String> send(String caller, String method, String path, String body) {
        return server.send(server.request(path)
                        .header("Authorization", "Bearer the-token-of-" + caller)
                        .method(method, BodyPublishers.ofString(body)))
                .join();
    }
}

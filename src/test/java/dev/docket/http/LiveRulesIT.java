package dev.docket.http;

import static dev.docket.cli.InProcess.docket;
import static dev.docket.http.RunningServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.Outcome;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The routes and {@code docket rules}, against a real server. {@code LiveRulesTest} has the fine points. */
class LiveRulesIT {
    private static final String SNAPSHOT = "nodes: [{name: a}]\njobs: [{id: j}]\n";

    @TempDir
    private static Path root;

    private static RunningServer server;

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        server = new RunningServer(
                root.resolve("log"),
                "--add-rules=" + write("live", "job.id", 1),
                "--shadow-add-rules=" + write("shadow", "job.id", 9),
                "--data=" + root.resolve("data"));
    }

    @AfterAll
    static void stop() throws IOException {
        try (RunningServer stopping = server) {
            assertThat(stopping.log()).doesNotContain("\tat ", "nternal fault", token());
        }
    }

    @Test
    void anEditGoesLiveABrokenOneIsShownAndARollbackReturns() throws Exception {
        String first = server.json("/v1/rules").path("revision").asText();
        write("live", "job.id", 2);
        server.await(() -> priority() == 2);

        Path file = write("live", "jbo.id", 3).resolve("team.drl");
        server.await(() -> server.log().contains(file + ":3"));
        JsonNode error = server.json("/v1/rules").at("/failure/errors/0");
        assertThat(error.path("file").asText() + ":" + error.path("line")).isEqualTo(file + ":3");
        assertThat(server.metric("docket_rules_refused")).isOne();
        assertThat(rules("status").out()).contains("REFUSED", file + ":3");
        assertThat(rules("reload").exitCode()).isEqualTo(3);
        assertThat(rules("overrule", first).err()).contains("no other refusal can be overruled");
        assertThat(priority()).isEqualTo(2);

        assertThat(rules("rollback").out()).contains(first, "pinned", "withdrawn");
        assertThat(rules("rollback", first).out()).contains("nothing has changed");
        assertThat(priority()).isEqualTo(1);
        assertThat(rules("list").out()).hasLineCount(3).containsPattern(first + ".* live");
        assertThat(rules("show", first).out()).contains("<shipped>/queue.drl", "propose(1, 1,");
        var api = new DescribedApi(server);
        String revision = "/v1/rules/revisions/"
                + server.json("/v1/rules/revisions").at("/revisions/0/revision").asText();
        assertThat(api.call(200, "GET", revision + "/diff", "")
                        .at("/files/0/diff")
                        .asText())
                .containsPattern("\n\\+.*propose\\(1, 2,");
        assertThat(api.call(200, "GET", "/v1/rules/revisions/" + first + "/rules", "")
                        .findValues("firings"))
                .isNotEmpty();
        api.call(404, "GET", revision + "/diff?from=unknown", "");
        assertThat(rules("diff", first).out()).isEmpty();
        assertThat(rules("diff", first, "--from", revision.replaceAll(".*/", ""))
                        .out())
                .containsPattern("\n-.*propose\\(1, 2,");
        assertThat(rules("counts").out())
                .contains("Counted by this server since 20")
                .containsPattern("\n[1-9]\\d* +[1-9]\\d* +\\S*team.drl:3 +Team\n");
        assertThat(rules("rollback", "unknown").exitCode()).isEqualTo(2);
    }

    @Test
    void shadowDifferencesAreCountedAndListed() throws Exception {
        server.await(() -> priority() != 9 && server.metric("docket_shadow_rounds_total{outcome=\"different\"") > 0);

        assertThat(rules("shadow").out()).contains("j: start a[]", "-> start a[] (priority 9)");
    }

    @Test
    void changesNeedTheTokenAndTakeNoBody() throws IOException {
        assertThat(Files.getPosixFilePermissions(root.resolve("data/admin-token")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        for (String path : new String[] {"/v1/rules/reload", "/v1/rules/rollback", "/v1/rules/overrule"}) {
            HttpResponse<String> anonymous = server.send(server.request(path).POST(BodyPublishers.noBody()))
                    .join();
            assertThat(anonymous.statusCode()).isEqualTo(401);
            assertThat(anonymous.headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
            assertThat(post(path, token() + "x", "").statusCode()).isEqualTo(401);
            assertThat(post(path, token(), "rule \"x\"").statusCode()).isEqualTo(400);
            assertThat(post(path + "?to=x", token(), "").statusCode()).isEqualTo(400);
        }
    }

    @Test
    void aSecondServerCannotHaveTheDataFolder() {
        Outcome second = docket().run("serve", "--port=0", "--data", root.resolve("data"));

        assertThat(second.exitCode()).isEqualTo(2);
        assertThat(second.err()).contains("another server");
    }

    @Test
    void explainsAJob() {
        JsonNode explanation = json(post("/v1/explanations?job=j", "none", SNAPSHOT));

        assertThat(explanation.at("/priority/rules/0").asText()).isEqualTo("Team");
        assertThat(post("/v1/explanations?job=k", "none", SNAPSHOT).statusCode())
                .isEqualTo(422);
        assertThat(post("/v1/explanations", "none", SNAPSHOT).statusCode()).isEqualTo(400);
    }

    @Test
    void everyDescribedRouteNamesItsMethod() {
        JsonNode paths = server.json("/q/openapi?format=json").path("paths");

        assertThat(paths).hasSizeGreaterThanOrEqualTo(8);
        paths.forEachEntry((path, methods) -> assertThat(server.send(server.request(path.replaceAll("\\{\\w+}", "x"))
                                .method("TRACE", BodyPublishers.noBody()))
                        .join()
                        .headers()
                        .firstValue("Allow")
                        .orElseThrow()
                        .split(", "))
                .as(path)
                .containsExactlyInAnyOrderElementsOf(Stream.of("GET", "PUT", "POST", "PATCH", "DELETE")
                        .filter(method -> methods.has(method.toLowerCase(Locale.ROOT)))
                        .toList()));
    }

    private static Path write(String folder, String field, int priority) throws IOException {
        Path path = Files.createDirectories(root.resolve(folder));
        Files.writeString(path.resolve("team.drl"), """
                package docket;
                import dev.docket.facts.*;
                rule "Team" when $p : Priority( %s == "j" ) then $p.propose(1, %d, "team"); end
                """.formatted(field, priority));
        return path;
    }

    private static int priority() {
        return json(server.post(SNAPSHOT)).at("/decisions/0/priority").asInt();
    }

    private static String token() throws IOException {
        return Files.readString(root.resolve("data/admin-token")).strip();
    }

    private static HttpResponse<String> post(String path, String token, String body) {
        return server.send(server.request(path)
                        .header("Authorization", "Bearer " + token)
                        .POST(BodyPublishers.ofString(body)))
                .join();
    }

    private static Outcome rules(String... words) {
        Stream<String> options = Stream.of("--server=" + server.address(), "--data=" + root.resolve("data"));
        return docket().run(Stream.concat(Stream.concat(Stream.of("rules"), Stream.of(words)), options)
                .toArray());
    }
}

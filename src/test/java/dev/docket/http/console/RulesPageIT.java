package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import dev.docket.api.Json;
import dev.docket.http.RunningServer;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** These tests change the rules, and a gate replays every group, so they have a server of their own. */
class RulesPageIT extends InChromium {

    private static final String FREEZE = """
            rule "Frozen" when $turn : Turn( job.tenant in ("speech", "team-1") ) then $turn.defer("frozen", "this team is frozen"); end
            """;

    @TempDir
    private static Path folder;

    private static RunningServer own;
    private static int edits;

    @BeforeAll
    static void serve() throws Exception {
        own = new RunningServer(
                folder.resolve("log"),
                "--tokens=" + root.resolve("tokens.yaml"),
                "--data=" + folder.resolve("data"),
                "--add-rules=" + save("live", vip(1)),
                "--shadow-add-rules=" + save("shadow", vip(9)));
        own.await(() -> own.log().contains("Shadowing with"));
    }

    @AfterAll
    static void stopServing() {
        own.close();
    }

    @Override
    @BeforeEach
    void signIn() {
        tab = new Tab(browser, own);
        tab.open("#/rules");
        tab.giveToken(READER);
        assertThat(tab.section("Live revision")).isVisible();
    }

    @AfterEach
    void restore() throws IOException {
        Files.deleteIfExists(folder.resolve("live/history.gate.yaml"));
        send("DELETE", "/v1/groups/lab?force=true", "");
        save("live", vip(1));
        send("POST", "/v1/rules/reload", "");
    }

    @Test
    void anEditIsShownAndARollbackReturnsOnce() throws IOException {
        assertThat(priorityOfVip()).isEqualTo(1);
        assertThat(tab.section("Use").locator("tr:has-text('Team') td").nth(1)).hasText("1");
        String first = status().path("revision").asText();

        save("live", vip(2));
        assertThat(tab.section("Live revision")).not().containsText(first);
        tab.link("What it changed").click();
        assertThat(tab.panel().locator("ins").last()).containsText("propose(1, 2,");
        tab.press("Escape");
        assertThat(priorityOfVip()).isEqualTo(2);

        tab.link("Roll back to it…").click();
        assertThat(tab.panel().locator("ins").last()).containsText("propose(1, 1,");
        tab.button("Roll back").click();
        assertThat(tab.panel()).containsText("needs the role admin");
        tab.giveToken(ADMIN);
        assertThat(tab.section("Live revision")).containsText("Rolled back");
        assertThat(priorityOfVip()).isEqualTo(1);

        tab.page.goBack();
        assertThat(tab.panel()).containsText(first + " is the live revision already");
        assertThat(tab.button("Roll back")).hasCount(0);
    }

    @Test
    void theNoticeOfAReloadGoesWhenItIsNoLongerTrue() throws IOException {
        tab.become(ADMIN);
        save("live", vip(2));
        send("POST", "/v1/rules/reload", "");
        send("POST", "/v1/rules/rollback", "");
        Locator live = tab.section("Live revision");
        assertThat(live).containsText("Rolled back");
        tab.button("Reload the folders").click();
        assertThat(live).containsText("Reloaded as");

        save("live", vip(3).replace("job.id", "jbo.id"));
        assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("team.drl:3");
        assertThat(live).not().containsText("Reloaded as");
        tab.button("Reload the folders").click();
        assertThat(live).containsText("The reload was refused");
        tab.screenshot("rules");

        save("live", vip(3));
        assertThat(tab.page.getByRole(AriaRole.ALERT)).hasCount(0);
        assertThat(live).not().containsText("refused");
    }

    @Test
    void shadowDifferencesAreWholeAndStayWithTheirRevision() throws IOException {
        String jobs =
                IntStream.range(0, 30).mapToObj(i -> "{id: vip%d}".formatted(i)).collect(Collectors.joining(","));
        send("POST", "/v1/decisions", "{nodes: [{name: a}], jobs: [%s]}".formatted(jobs));
        Locator shadow = tab.section("Shadow rules");
        Locator round =
                shadow.locator("> details", new Locator.LocatorOptions().setHasText("30 jobs would fare differently"));

        round.click();
        assertThat(round.locator("tbody tr")).hasCount(30);
        assertThat(round.locator("tbody tr").first()).containsText(Pattern.compile("P1 .P0 is the most urgent.*P9"));
        assertThat(send("GET", "/v1/rules/shadow", "").at("/differences/0/changes"))
                .hasSize(20);
        round.scrollIntoViewIfNeeded();
        tab.screenshot("shadow");

        save("shadow", vip(8));
        assertThat(shadow).containsText("have not been compared on a round yet");
        assertThat(shadow.getByText("30 jobs would fare differently")).isHidden();
        shadow.getByText("Under earlier revisions").click();
        assertThat(shadow.getByText("30 jobs would fare differently")).isVisible();
    }

    @Test
    void theGateShowsWhoWouldHaveLostToEachReaderAndAnAdminOverrulesIt() throws IOException {
        send("PUT", "/v1/groups/lab", "{}");
        send("PUT", "/v1/groups/lab/nodes/n", "{devices: {type: T4, count: 8}}");
        for (String job : List.of(
                "asr, tenant: speech", "vip-tts, tenant: speech", "vip-ours, tenant: team-1", "ocr, tenant: imaging")) {
            send("POST", "/v1/groups/lab/jobs", "{id: %s, resources: {devices: 1}}".formatted(job));
        }
        assertThat(tab.section("Shadow rules").getByText("vip-tts")).hasCount(1);
        Files.writeString(
                folder.resolve("live/history.gate.yaml"),
                "{per: tenant, limits: {neverStarted: +0, meanWait: +0, preemptions: +5}}");
        save("live", vip(1) + FREEZE);

        Locator gate = tab.section("The gate");
        Locator speech = gate.locator(".loser:has-text('Tenant speech')");
        assertThat(speech.locator("tr:has-text('no longer start') td"))
                .hasText(new String[] {"Jobs that no longer start", "0", "2", "0 (+0)"});
        assertThat(speech.locator("tr:has-text('asr')"))
                .containsText(Pattern.compile("starts at once.*never starts.*this team is frozen"));
        tab.screenshot("gate");
        tab.page.setViewportSize(420, 1200);
        tab.screenshot("gate-narrow");
        tab.page.setViewportSize(1280, 900);
        Tab.link(speech, "asr").click();
        assertThat(tab.panel()).containsText("Job asr");
        tab.page.goBack();

        tab.become(TEAM_READER);
        assertThat(gate.locator(".loser")).containsText("vip-ours");
        assertThat(gate).containsText("only the figures that are about its own tenant");
        assertThat(tab.section("Shadow rules").getByText("vip-ours")).hasCount(1);
        for (String route : List.of("/v1/rules", "/v1/rules/shadow")) {
            assertThat(send(TEAM_READER, "GET", route, "").toString())
                    .contains("vip-ours")
                    .doesNotContain("speech", "asr", "vip-tts", "imaging");
        }
        tab.screenshot("gate-for-a-tenant");

        JsonNode refused = send("POST", "/v1/rules/reload", "");
        assertThat(refused.path("detail").asText())
                .endsWith("docket rules overrule "
                        + refused.at("/failure/revision").asText());
        tab.become(ADMIN);
        tab.link("Overrule the gate…").click();
        assertThat(tab.panel().locator("ins").last()).containsText("this team is frozen");
        tab.button("Overrule").click();
        assertThat(tab.section("History")).containsText("gate overruled by boss");
        assertThat(gate).hasCount(0);
        tab.page.goBack();
        assertThat(tab.panel()).containsText("nothing to overrule");
    }

    /** A real replay is over too soon to be looked at. */
    @Test
    void aGateThatRunsShowsItsProgress() {
        ObjectNode running = status().deepCopy();
        running.set("gate", Json.read("""
                {"state": "running", "revision": "0123456789ab", "baseline": "%s", "percent": 40, "reports": [], "notCovered": [],
                 "startedAt": "2026-03-02T10:00:00Z", "deadline": "2026-03-02T10:02:00Z", "message": "replaying 9 jobs of group lab"}
                """.formatted(running.path("revision").asText()), JsonNode.class));

        tab.page.route("**/v1/rules", route -> route.fulfill(new Route.FulfillOptions().setBody(running.toString())));

        assertThat(tab.section("The gate")).containsText("40% done: replaying 9 jobs of group lab");
        assertThat(tab.link("Overrule the gate…")).hasCount(0);
        tab.screenshot("gate-running");
    }

    private static int priorityOfVip() {
        return send("POST", "/v1/decisions", "{nodes: [{name: a}], jobs: [{id: vip}]}")
                .at("/decisions/0/priority")
                .asInt();
    }

    private static JsonNode status() {
        return send("GET", "/v1/rules", "");
    }

    private static JsonNode send(String method, String path, String body) {
        return send(ADMIN, method, path, body);
    }

    private static JsonNode send(String token, String method, String path, String body) {
        return RunningServer.json(own.send(own.request(path)
                        .header("Authorization", "Bearer " + token)
                        .method(method, BodyPublishers.ofString(body)))
                .join());
    }

    private static String vip(int priority) {
        return "rule \"Team\" when $p : Priority( job.id str[startsWith] \"vip\" ) then $p.propose(1, %d, \"team\"); end\n"
                .formatted(priority);
    }

    /** Each save is a new revision, so that no test sees the counts or the differences of another. */
    private static Path save(String name, String rules) throws IOException {
        Path made = Files.createDirectories(folder.resolve(name));
        Files.writeString(
                made.resolve("team.drl"),
                "package docket; // %d\nimport dev.docket.facts.*;\n%s".formatted(++edits, rules));
        return made;
    }
}

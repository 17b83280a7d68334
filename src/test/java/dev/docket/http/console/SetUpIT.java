package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import dev.docket.group.Site;
import dev.docket.http.RunningServer;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetUpIT extends InChromium {
    private static final String NODE = "{name: %s, devices: {type: A100, count: 4}}";

    @Test
    void anAdminSetsUpAnEmptyServer(@TempDir Path folder) throws Exception {
        try (RunningServer empty = new RunningServer(folder.resolve("log"), "--data=" + folder.resolve("data"))) {
            Tab first = new Tab(browser, empty);

            Locator form = first.section("No resource group yet");
            form.getByLabel("Name").fill("my lab");
            first.button("Dry run").click();
            assertThat(form).containsText("A group's name is up to 63 letters");
            form.getByLabel("Name").fill("lab");
            first.button("Dry run").click();
            assertThat(form).containsText("This would make the group lab");
            first.screenshot("setup-empty");
            first.button("Make the group").click();

            Locator adding = first.section("Add nodes");
            adding.getByLabel("Names").fill("gpu-[16-01]");
            assertThat(adding).containsText("[16-01] is no range");
            adding.getByLabel("Names").fill("gpu-[01-15,20], spare");
            assertThat(adding).containsText("17 nodes (gpu-01, gpu-02, gpu-03, …, spare)");
            adding.getByLabel("Device type").fill("A100");
            adding.getByLabel("CPU cores").fill("many");
            adding.getByLabel("Labels").fill("rack=r1");
            dryRun(adding);
            assertThat(adding.getByRole(AriaRole.ALERT)).hasText(Pattern.compile("^cpu: \"many\"[^\n]*$"));
            adding.getByLabel("CPU cores").fill("96");
            dryRun(adding);
            assertThat(first.section("Nodes")).containsText("None yet");
            first.button("Add 17 nodes").click();
            assertThat(first.section("Nodes")).containsText("8 × A100");
            assertThat(first.focused()).containsText("Saved 17 nodes");
            first.screenshot("setup-first-nodes");
            assertThat(empty.send(empty.request("/v1/groups/lab/nodes/gpu-20"))
                            .join()
                            .body())
                    .contains("\"cpu\":96", "\"rack\":\"r1\"");
            first.page.context().close();
            assertThat(first.faults).isEmpty();
        }
    }

    @Test
    void aNewGroupDoesNotReplaceOneOfItsName() {
        setUp("first");
        tab.link("New group").click();
        tab.page.getByLabel("Name").fill("first");
        tab.button("Dry run").click();

        assertThat(tab.section("New group")).containsText("There is a group \"first\" already");
    }

    @Test
    void pastedNodesAreTriedAndAnEditVoidsTheConfirmation() {
        setUp("pasted");
        Locator adding = tab.section("Add nodes");
        adding.getByLabel("Paste YAML or JSON").check();
        Locator text = adding.getByLabel("Nodes to add");
        text.fill("- name: n3\n- name: n4\n  devices: {count: lots}");
        dryRun(adding);
        assertThat(adding.locator(".numbers .wrong")).hasText("3");

        text.fill("- " + NODE.formatted("n3") + "\n- {name: n1, devices: {type: T4, count: 1}}");
        dryRun(adding);
        assertThat(adding).containsText("This would replace node n1, which the group has already");
        assertThat(adding).containsText("1 job would be displaced");
        assertThat(tab.button("Add 1 node and replace 1 node")).isVisible();
        adding.scrollIntoViewIfNeeded();
        tab.screenshot("setup-nodes-dry-run");

        text.fill(NODE.formatted("n3"));
        assertThat(adding.locator(".trial")).hasCount(0);
        dryRun(adding);
        assertThat(adding).containsText("1 job would start");
        tab.button("Add 1 node").click();
        assertThat(adding).containsText("Saved node n3");
        assertThat(stateOf("pasted", "queued")).isEqualTo("running");
    }

    @Test
    void nodesAreCordonedAndRemovedByKeyboard() {
        setUp("drained");
        Locator nodes = tab.section("Nodes");
        nodes.getByLabel("Find nodes").fill("n[1-2]");
        tab.press("Tab", "Space");
        tab.button("Cordon…").press("Enter");
        assertThat(tab.focused()).containsText("This would cordon 2 nodes (n1, n2)");
        tab.press("Tab", "Enter");
        assertThat(nodes.locator(".badge")).hasText(new String[] {"cordoned", "cordoned"});

        nodes.getByLabel("Pick n1").uncheck();
        tab.button("Uncordon…").click();
        tab.button("Uncordon 1 node").click();
        assertThat(nodes.locator(".badge")).hasCount(1);

        tab.button("Remove…").click();
        assertThat(nodes.locator(".effects")).containsText("node n2 was removed");
        tab.button("Remove 1 node").click();
        assertThat(nodes).containsText("Removed node n2");
        assertThat(nodes.getByLabel("Pick n2")).hasCount(0);
    }

    @Test
    void aChangeThatHasComeToHarmMoreJobsIsShownAgain() {
        setUp("moving");
        call("POST", "/v1/groups/moving/jobs/on-n1/cancel", "");
        call("POST", "/v1/groups/moving/jobs/queued/cancel", "");
        tab.section("Nodes").getByLabel("Pick n1").check();
        tab.button("Remove…").click();
        assertThat(tab.section("Nodes")).containsText("No job would start, stop or move");

        call("POST", "/v1/groups/moving/jobs", "{id: latecomer, resources: {devices: 4}}");
        tab.button("Remove 1 node").click();

        assertThat(tab.section("Nodes")).containsText("The change was not made");
        assertThat(tab.section("Nodes").locator(".effects")).containsText("latecomer");
        assertThat(stateOf("moving", "latecomer")).isEqualTo("running");
    }

    @Test
    void aDeviceIsMarkedUnhealthyInItsNodesPanel() {
        setUp("faulty");
        Tab.link(tab.section("Nodes"), "n1").click();
        tab.panel().getByLabel("Device 2 is unhealthy").check();
        tab.button("Mark devices…").click();
        assertThat(tab.panel().locator(".effects")).containsText("device 2 of node n1 is unhealthy");
        tab.screenshot("setup-node-panel");
        tab.button("Mark the devices of 1 node").click();

        assertThat(tab.section("Nodes")).containsText("1 unhealthy");
        assertThat(stateOf("faulty", "on-n1")).isEqualTo("waiting");
    }

    @Test
    void aPolicyIsTriedAndOverwritesNobodysEdit() {
        setUp("edited");
        Locator policy = tab.section("Policy");
        Locator text = policy.locator("textarea");
        call("PATCH", "/v1/groups/edited", "{policy: {Options: {minRuntime: 1m}}}");
        assertThat(text).hasValue("Options:\n  minRuntime: 1m\n");
        text.fill("Options:\n  backfill: true\n  qeue: traversal\n");
        dryRun(policy);
        assertThat(policy.locator(".numbers .wrong")).hasText("3");

        text.fill("Options:\n  queue: traversal\n");
        dryRun(policy);
        assertThat(tab.button("Save the policy")).isVisible();
        call("PATCH", "/v1/groups/edited", "{policy: {Options: {gracePeriod: 45s}}}");
        assertThat(policy.locator(".newer")).containsText("gracePeriod: 45s");
        assertThat(policy.locator(".trial")).hasCount(0);
        assertThat(text).hasValue("Options:\n  queue: traversal\n");
        dryRun(policy);
        assertThat(policy).containsText("has changed since it was read");
        tab.screenshot("setup-policy-conflict");

        tab.button("Keep my text, to replace it").click();
        dryRun(policy);
        tab.button("Save the policy").click();
        assertThat(policy).containsText("Saved the policy");
        assertThat(policy.locator(".newer")).hasCount(0);
        assertThat(call("GET", "/v1/groups/edited", "").body())
                .contains("\"policy\":{\"Options\":{\"queue\":\"traversal\"}}");
    }

    @Test
    void aReaderIsToldThatOnlyAnAdminSetsUp() {
        tab.open("#/setup/demo");

        assertThat(tab.page.locator("main"))
                .containsText("Only an admin can change this group, and viewer is a reader");
        assertThat(tab.section("Policy")).containsText("DefaultPriority: 5");
        assertThat(tab.page.locator("main :is(textarea, [type=checkbox])")).hasCount(0);
    }

    @Test
    void anAdminIsToldThatAMirrorIsReadOnly() {
        tab.become(ADMIN);
        tab.page.route(
                "**/v1/groups/demo",
                route -> route.fulfill(new Route.FulfillOptions()
                        .setBody(call("GET", "/v1/groups/demo", "")
                                .body()
                                .replace("\"lastSeq\"", "\"mirrorOf\":\"a cluster\",\"lastSeq\""))));
        tab.open("#/setup/demo");

        assertThat(tab.page.locator("main")).containsText("read-only record of a cluster");
        assertThat(tab.page.locator("main :is(textarea, [type=checkbox])")).hasCount(0);
    }

    @Test
    void aPoolOfALargeGroupIsTriedAtOnce() {
        asAdmin("#/setup/" + BusySite.group());
        Locator nodes = tab.section("Nodes");
        nodes.getByLabel("Find nodes").fill("h100");
        nodes.getByLabel("Pick all 300 nodes").check();
        tab.button("Remove…").click();

        assertThat(nodes).containsText(Pattern.compile("\\d{3} jobs would be displaced"));
        assertThat(tab.button("Remove 300 nodes")).isVisible();
        tab.page.setViewportSize(1280, 1100);
        tab.screenshot("setup-busy");
        tab.page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        tab.page.setViewportSize(420, 1500);
        tab.screenshot("setup-busy-narrow");
    }

    /** Two full nodes, and a job that waits. */
    private void setUp(String group) {
        String route = "/v1/groups/" + group;
        call("PUT", route, "{}");
        call("PUT", route + "/nodes", "[" + NODE.formatted("n1") + "," + NODE.formatted("n2") + "]");
        for (String id : List.of("on-n1", "on-n2", "queued")) {
            call("POST", route + "/jobs", "{id: " + id + ", resources: {devices: 4}}");
        }
        asAdmin("#/setup/" + group);
    }

    private void asAdmin(String address) {
        tab.open(address);
        tab.link("Use an admin's token").click();
        tab.giveToken(ADMIN);
        assertThat(tab.section("Add nodes")).isVisible();
    }

    private static void dryRun(Locator within) {
        within.getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName("Dry run"))
                .click();
    }

    private static String stateOf(String group, String job) {
        return Site.json(call("GET", "/v1/groups/" + group + "/jobs/" + job, "").body())
                .get("state")
                .asText();
    }
}

package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class NodePictureIT extends InChromium {
    @Test
    void aFaultyNodeLeadsToTheJobsThatItDisplacedEvenOnceItIsRemoved() {
        String group = "/v1/groups/losses";
        call("PUT", group, "{}");
        call("PUT", group + "/nodes/bad", "{devices: {type: T4, count: 4}}");
        call("POST", group + "/jobs", "{id: first, resources: {devices: 1}}");
        call("POST", group + "/jobs", "{id: done, resources: {devices: 1}}");
        call("POST", group + "/jobs", "{id: second, replicas: 2, minReplicas: 1, resources: {devices: 1}}");
        call("POST", group + "/jobs/done/finish", "");
        call("PUT", group + "/nodes/spare", "{devices: {type: T4, count: 1}}");
        call("PATCH", group + "/nodes/bad", "{unschedulable: true, devices: {unhealthy: [0, 3]}}");
        tab.open("#/groups/losses");
        tab.link("bad").click();

        Locator losses = tab.panel().locator(".losses tbody tr");
        assertThat(losses).hasCount(2);
        assertThat(losses.filter(new Locator.FilterOptions().setHasText("first")))
                .containsText(Pattern.compile("requeue.*device-lost: device 0 of node bad.*running.*on spare"));
        assertThat(losses.filter(new Locator.FilterOptions().setHasText("second")))
                .containsText(Pattern.compile("shrink.*device-lost: device 3 of node bad.*running.*on bad"));
        tab.screenshot("node-losses");

        call("DELETE", group + "/nodes/bad", "");
        assertThat(tab.panel()).containsText("The group has no such node now.");
        assertThat(losses.first()).containsText(Pattern.compile("second.*node-lost: node bad was removed.*waiting"));

        Tab.link(tab.panel(), "spare").click();
        assertThat(tab.panel()).containsText("The log has no job that was evicted here");
    }

    @Test
    void reservedDevicesAreNotDrawnAsFree() {
        String group = "/v1/groups/kept";
        call("PUT", group, """
                {policy: {Options: {gracePeriod: 1h, reservations: [
                  {name: repairs, nodeSelector: {rack: a}, from: 2001-01-01T00:00:00Z, to: 2101-01-01T00:00:00Z},
                  {name: launch, nodeSelector: {rack: b}, tenants: [speech], from: 2100-01-01T00:00:00Z, to: 2101-01-01T00:00:00Z}]}}}""");
        call("PUT", group + "/nodes/n1", "{devices: {type: T4, count: 4}}");
        call("PUT", group + "/nodes/n2", "{labels: {rack: a}, devices: {type: T4, count: 2}}");
        call("PUT", group + "/nodes/n3", "{labels: {rack: b}, devices: {type: T4, count: 1}}");
        call("POST", group + "/jobs", "{id: victim, priority: 9, resources: {devices: 2}}");
        call("POST", group + "/jobs", "{id: urgent, kind: service, priority: 0, resources: {devices: 3}}");
        tab.open("#/groups/kept");

        Locator nodes = tab.section("Nodes");
        assertThat(nodes.locator(".node .reserved[title$='reserved for urgent']"))
                .hasCount(3);
        assertThat(nodes.locator(".node .reserved[title$='in the reservation repairs']"))
                .hasCount(2);
        assertThat(nodes.locator(".node .reserved-soon")).hasCount(1);
        assertThat(nodes).containsText("2 of 7 devices in use, 3 more reserved");
        tab.screenshot("nodes-reserved");

        tab.link("n1").click();
        assertThat(tab.panel().locator("tr:has-text('urgent')").first()).containsText("reserved");
        tab.open("#/groups/kept?node=n2");
        assertThat(tab.panel()).containsText("repairs for nobody");
    }

    @Test
    void longNamesKeepThePartThatDiffers() {
        Object labels = tab.page.evaluate("""
                async () => {
                  const { shortener } = await import("./console/nodes/names.js");
                  return [
                    ["gke-prod-a100-pool-7f3a-0012", "gke-prod-a100-pool-7f3a-0013", "gke-prod-a100-pool-c91e-0012"],
                    ["ip-10-0-7-21.eu-west-1.compute.internal", "ip-10-0-7-22.eu-west-1.compute.internal"],
                    ["sweep-lr3-of-the-large-model", "sweep-lr5-of-the-large-model", "short"],
                    ["productiontraining0001", "productiontraining0002"],
                    ["sweep-1-of-a-large-model-seed-1", "sweep-1-of-a-large-model-seed-2", "sweep-2-of-a-large-model-seed-1"],
                  ].map((names) => names.map((name) => shortener(names)(name, 12)).join(" "));
                }""");

        Assertions.assertThat(labels)
                .isEqualTo(List.of(
                        "…7f3a-0012 …7f3a-0013 …c91e-0012",
                        "…21…internal …22…internal",
                        "sweep-lr3… sweep-lr5… short",
                        "…0001 …0002",
                        "…1…seed-1 …1…seed-2 …2…seed-1"));
    }

    @Test
    void twelveHundredNodesHaveNamesOfTheirOwnAndFillTheirPanel() {
        tab.page.setViewportSize(1280, 900);
        assertThat(tab.section("Nodes").locator(".node").first()).isVisible();
        assertRowsAreFull();
        tab.screenshot("nodes-demo");

        tab.open("#/groups/" + BusySite.group());
        Locator names = tab.section("Nodes").locator(".node a");
        assertThat(names).hasCount(BusySite.NODES);
        Assertions.assertThat(tab.section("Nodes")
                        .locator(".grid")
                        .first()
                        .locator("a")
                        .allInnerTexts())
                .doesNotHaveDuplicates()
                .contains("…pool-7f3a-0012");
        Assertions.assertThat(
                        names.evaluateAll("links => links.filter(link => link.scrollWidth > link.clientWidth).length"))
                .isEqualTo(0);
        assertThat(tab.section("Nodes").locator(".faults")).containsText(BusySite.node(12) + " 1 unhealthy");
        assertRowsAreFull();
        tab.screenshot("nodes-busy");

        tab.open("#/groups/" + BusySite.GROUP + "?q=7f3a-001");
        assertThat(names).hasCount(10);
        assertRowsAreFull();
        tab.screenshot("nodes-busy-few");
    }

    @Test
    void anotherTenantsJobsHaveNoNameAndNoLink() {
        String group = "/v1/groups/strangers";
        call("PUT", group, "{}");
        call("PUT", group + "/nodes/n", "{devices: {type: T4, count: 2}}");
        call("POST", group + "/jobs", "{id: ours, tenant: team-1, resources: {devices: 1}}");
        call("POST", group + "/jobs", "{id: theirs, tenant: team-10, resources: {devices: 1}}");
        tab.open("#/groups/strangers?node=n");
        tab.become(TEAM_READER);

        assertThat(tab.panel().locator("tr:has-text('another tenant')")).hasCount(1);
        assertThat(tab.panel().locator("tbody a")).hasText(new String[] {"ours"});
        assertThat(tab.panel().locator("[data-job]")).hasCount(1);
    }

    /** The first row of nodes reaches the right side of the panel. */
    private void assertRowsAreFull() {
        Object spare = tab.page.locator(".nodes").evaluate("""
                all => {
                  const boxes = [...all.querySelectorAll(".node")].map(node => node.getBoundingClientRect());
                  const row = boxes.filter(box => box.top === boxes[0].top);
                  return Math.round(all.getBoundingClientRect().right - Math.max(...row.map(box => box.right)));
                }""");
        Assertions.assertThat(((Number) spare).intValue()).isLessThan(20);
    }
}

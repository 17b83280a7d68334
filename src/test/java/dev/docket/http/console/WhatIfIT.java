package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.SelectOption;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class WhatIfIT extends InChromium {

    /** Under FIFO the first job holds the second, and under traversal it does not. */
    private static final String PASTED = """
            \uFEFF# from the ticket\r
            nodes: [{name: gpu-1, devices: {type: T4, count: 4}}]\r
            jobs:\r
              - {id: old, resources: {devices: 2}, running: {placements: [{node: gpu-1, devices: [0, 1]}]}}\r
              - {id: wide, resources: {devices: 4}}\r
              - {id: narrow, resources: {devices: 1}}\r
            """;

    private static final String FIFO = "Options: {queue: fifo}";
    private static final String TRAVERSAL = "Options: {queue: traversal}";

    @Test
    void whatIfFollowsEditsAndKeepsThem() {
        openWhatIf();
        assertThat(tab.section("What is compared")).containsText("group demo");

        box("Policy").fill(box("Policy").inputValue().replace("\"DefaultQueue\": 0", "\"DefaultQueue\": 2"));
        assertThat(change("eval")).containsText(Pattern.compile("held.*start"));
        tab.screenshot("what-if");

        box("Snapshot").fill(box("Snapshot").inputValue().replace("rerank", "renamed"));
        assertThat(change("rerank").locator("td").last()).hasText("not in the snapshot");
        assertThat(change("renamed").locator("td").nth(1)).hasText("not in the snapshot");

        tab.link("Cluster").click();
        assertThat(tab.section("Queue")).containsText("eval");
        tab.link("What-if").click();
        Tab.link(tab.section("What changes"), "eval").click();
        assertThat(tab.panel()).containsText("best places");
        tab.link("Explain it in the baseline").click();
        assertThat(tab.panel()).containsText(Pattern.compile("in the baseline.*held"));
    }

    @Test
    void twoPoliciesAreComparedOnAPastedSnapshot() {
        openWhatIf();

        source().selectOption(new SelectOption().setLabel("a pasted snapshot"));
        box("Baseline snapshot").fill(PASTED);
        box("Baseline policy").fill(FIFO);
        tab.button("Edited").click();
        box("Policy").fill(TRAVERSAL);

        assertThat(change("narrow")).containsText(Pattern.compile("held.*start"));
        assertThat(tab.section("What changes").locator("tbody tr")).hasCount(1);
        assertThat(tab.section("What is compared")).not().containsText("demo");
        tab.screenshot("what-if-pasted");

        tab.button("Make this policy the baseline").click();
        box("Policy").fill(FIFO);
        assertThat(change("narrow")).containsText(Pattern.compile("start.*held"));
    }

    @Test
    void aSnapshotThatIsPastedOverAGroupsCanTakeItsPlace() {
        openWhatIf();

        box("Snapshot").fill(PASTED);
        tab.button("Use it on both sides").click();

        assertThat(tab.section("What changes")).containsText("Nothing so far");
        assertThat(tab.section("All decisions")).containsText("narrow");
    }

    @Test
    void theBaselineFollowsTheGroupAndRoundOfTheAddressWithAllThatTheGroupRemembers() {
        call("PUT", "/v1/groups/earlier", "{}");
        call("PUT", "/v1/groups/earlier/nodes/n", "{devices: {type: T4, count: 1}}");
        call("POST", "/v1/groups/earlier/jobs", "{id: first, resources: {devices: 1}}");
        call("POST", "/v1/groups/earlier/jobs/first/finish", "");
        call("POST", "/v1/groups/earlier/jobs", "{id: second, after: [first]}");
        openWhatIf();

        tab.open("#/what-if/earlier");
        assertThat(box("Snapshot")).hasValue(Pattern.compile("second.*\"ended\"", Pattern.DOTALL));
        tab.open("#/what-if/earlier?round=1");
        assertThat(tab.section("What is compared")).containsText("group earlier, round 1");
        assertThat(tab.section("All decisions")).containsText("first");

        box("Policy").fill(TRAVERSAL);
        tab.page.getByLabel("Round").fill("999");
        tab.press("Enter");
        assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("has no entry 999");
        tab.open("#/what-if/demo");
        tab.button("Make group demo the baseline").click();
        assertThat(tab.section("What is compared")).containsText("group demo");
        assertThat(box("Policy")).hasValue(TRAVERSAL);
        call("DELETE", "/v1/groups/earlier?force=true", "");
    }

    @Test
    void aReaderOfOneTenantIsNotGivenTheGroupButCanUseTheExample() {
        tab.become(TEAM_READER);

        tab.link("What-if").click();
        assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("You can paste a snapshot");
        source().selectOption(new SelectOption().setLabel("the example"));

        assertThat(tab.section("What changes")).containsText("Nothing so far");
    }

    @Test
    void anErrorIsMarkedOnItsLineInItsOwnEditor() {
        openWhatIf();

        box("Policy").fill("{\r\n\t// pasted\r\n\"ResourceRul\": {},}");
        assertThat(marks("Policy")).hasText("3");
        assertThat(marks("Snapshot")).hasCount(0);

        box("Policy").fill(FIFO);
        tab.button("Baseline").click();
        box("Baseline snapshot").fill(PASTED.replace("id: wide", "id: wide, kind: servise"));
        assertThat(marks("Baseline snapshot")).hasText("5");
        tab.screenshot("what-if-error");
        tab.button("line 5").click();
        tab.page.keyboard().type("#");
        assertThat(tab.section("All decisions")).containsText("narrow");
        assertThat(marks("Baseline snapshot")).hasCount(0);
    }

    @Test
    void anErrorIsFoundAmongFiftyThousandLines() {
        openWhatIf();

        // Playwright would take minutes to type this, so it arrives as a paste does.
        box("Snapshot").evaluate("""
                box => {
                  const jobs = Array.from({length: 50000}, (_, i) => `- {id: job-${i}, kind: ${i == 43210 ? "servise" : "task"}}`);
                  box.value = `jobs:\\n${jobs.join("\\n")}`;
                  box.dispatchEvent(new Event("input"));
                }""");
        tab.button("1 error").click();

        assertThat(marks("Snapshot")).hasText("43212");
        assertThat(marks("Snapshot")).isInViewport();
        assertThat(tab.section("Snapshot").locator(".numbers span").count()).isLessThan(50);
        tab.screenshot("what-if-long");
    }

    private void openWhatIf() {
        tab.link("What-if").click();
        assertThat(tab.section("What changes")).containsText("Nothing so far");
    }

    private Locator source() {
        return tab.page.locator("main select");
    }

    private Locator box(String title) {
        return tab.section(title).locator("textarea");
    }

    private Locator marks(String title) {
        return tab.section(title).locator(".wrong");
    }

    private Locator change(String job) {
        return tab.section("What changes").locator("tr:has(td:first-child:has-text('" + job + "'))");
    }
}

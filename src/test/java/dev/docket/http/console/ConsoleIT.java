package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The frame of the console, and the first things that a newcomer does in it. */
class ConsoleIT extends InChromium {
    @Test
    void aSubmittedJobPreemptsAnotherWhichExplainsItself() {
        tab.screenshot("cluster");
        tab.link("Submit a job").click();
        Locator job = tab.panel().locator("textarea");
        job.fill("id: urgent\nkind: servise");
        tab.button("Dry run").click();
        assertThat(tab.panel()).containsText("line 2: kind");

        job.fill(
                "{id: urgent, kind: service, tenant: vision, priority: 1, resources: {devices: 4, deviceTypes: [A100]}}");
        tab.button("Dry run").click();
        assertThat(tab.panel()).containsText("makes room for urgent");
        tab.button("Submit").click();
        assertThat(tab.panel()).containsText("needs the role submitter");
        assertThat(tab.section("Decisions")).not().containsText("urgent");
        tab.giveToken(ADMIN);
        assertThat(tab.panel()).containsText("urgent running");
        tab.press("Escape");

        assertThat(tab.section("Decisions")).containsText("this P5 task makes room for urgent");
        assertThat(tab.section("Nodes").locator("[data-job=urgent]")).hasCount(4);
        Tab.link(tab.section("Queue"), "segment").click();
        assertThat(tab.panel()).containsText("it fits once");
        tab.screenshot("explanation");
        Tab.link(tab.panel(), "FIFO: a job that cannot start holds everything behind it")
                .click();
        assertThat(tab.panel().locator("pre").first())
                .containsText(Pattern.compile("rule \"FIFO: a job.*when.*then.*end\\s*$", Pattern.DOTALL));
        tab.screenshot("rule");

        tab.page.goBack();
        tab.page.onceDialog(question -> question.accept());
        tab.button("Cancel the job").click();
        assertThat(tab.panel()).containsText("cancelled");
    }

    @Test
    void theKeyboardReachesAJobOnADeviceAndComesBack() {
        assertThat(tab.section("Nodes").locator(".node:has-text('npu-3') .ring"))
                .hasCount(2);
        assertThat(tab.section("Nodes").locator(".node .unhealthy")).hasAttribute("title", "device 7 (unhealthy)");
        tab.page.getByLabel("Tag").focus();
        tab.press("Tab", "ArrowDown", "Enter");
        assertThat(tab.panel()).containsText("Node npu-3");
        assertThat(tab.panel()).containsText("0.25 of device 4");
        tab.press("Escape");
        assertThat(tab.focused()).hasText("npu-3");

        tab.press("Enter");
        assertThat(tab.focused()).hasText("Close");
        tab.press("Tab", "Enter");
        assertThat(tab.panel()).containsText("Job asr");
        tab.press("Escape");
        assertThat(tab.focused()).hasText("npu-3");
    }

    @Test
    void namesAndTagsStayText() {
        String name = "<img src=x onerror=alert(1)>/?#&%";
        call("PUT", "/v1/groups/odd", "{}");
        tab.page.getByLabel("Group").selectOption("odd");
        assertThat(tab.section("Nodes")).containsText("None yet");
        assertThat(tab.section("Queue")).containsText("No job is waiting");
        assertThat(tab.section("Decisions")).containsText("Nothing has been decided");

        call("PUT", "/v1/groups/odd/nodes/%3Cb%3En", "{devices: {type: '<i>t', count: 1}}");
        call(
                "POST",
                "/v1/groups/odd/jobs",
                "{id: '%s', tags: {'<script>': '</code>'}, resources: {devices: 1}}".formatted(name));
        assertThat(tab.section("Nodes")).containsText("<b>n");
        tab.section("Nodes").locator("[data-job]").click();
        assertThat(tab.panel()).containsText("Job " + name);
        assertThat(tab.panel()).containsText("<script>=</code>");
        assertThat(tab.page.locator("main img, main script")).hasCount(0);

        call("DELETE", "/v1/groups/odd?force=true", "");
        assertThat(tab.page.getByRole(AriaRole.ALERT).first()).containsText("no group");
        assertThat(tab.section("Nodes")).hasCount(0);
    }

    @Test
    void aJobShowsWhatItComesAfterAndCanBeMarkedAsFailed() {
        call("PUT", "/v1/groups/steps", "{}");
        call("PUT", "/v1/groups/steps/nodes/n", "{devices: {type: T4, count: 1}}");
        call("POST", "/v1/groups/steps/jobs", "{id: fit, user: ann, timeLimit: 90m, resources: {devices: 1}}");
        call("POST", "/v1/groups/steps/jobs", "{id: score, after: [fit]}");
        tab.page.getByLabel("Group").selectOption("steps");

        Tab.link(tab.section("Queue"), "score").click();
        assertThat(tab.panel()).containsText("fit has succeeded");
        Tab.link(tab.panel(), "fit").click();
        assertThat(tab.panel()).containsText(Pattern.compile("User.?ann.*Time limit.?1h30m"));
        tab.page.onDialog(question -> question.accept());
        tab.button("Mark as failed").click();
        tab.giveToken(ADMIN);

        assertThat(tab.panel()).containsText(Pattern.compile("Outcome.?failed"));
        assertThat(tab.section("Decisions")).containsText("needs fit to have succeeded");
        call("DELETE", "/v1/groups/steps?force=true", "");
    }

    @Test
    void aGroupWhoseRulesFailCanStillBeSeen() {
        call("PUT", "/v1/groups/failing", "{policy: {Options: {gracePeriod: 1h}}}");
        call("PUT", "/v1/groups/failing/nodes/sound", "{devices: {type: T4, count: 1}}");
        call("POST", "/v1/groups/failing/jobs", "{id: low, priority: 9, resources: {devices: 0.5}}");
        call("POST", "/v1/groups/failing/jobs", "{id: high, resources: {devices: 1}}");
        call("PUT", "/v1/groups/failing/nodes/tripwire", "{devices: {type: T4, count: 1}}");
        tab.page.getByLabel("Group").selectOption("failing");

        assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("Trips");
        assertThat(tab.section("Queue")).containsText("high");
        tab.section("Nodes")
                .locator(".stopping[title='low: 0.5 of device 0, reserved for high']")
                .click();
        assertThat(tab.panel()).containsText("Must stop by");
        assertThat(tab.button("Cancel the job")).isVisible();
        call("DELETE", "/v1/groups/failing?force=true", "");
    }

    @Test
    void aLargeGroupIsDrawnSmallAndTheFilterFindsANode() {
        call("PUT", "/v1/groups/large", "{}");
        for (int i = 0; i < 60; i++) {
            call(
                    "PUT",
                    "/v1/groups/large/nodes/n" + i,
                    "{devices: {type: T%d, count: 8, unhealthy: %s}}".formatted(i % 2, i == 33 ? "[1]" : "[]"));
        }
        tab.page.getByLabel("Group").selectOption("large");
        assertThat(tab.page.locator(".compact .node")).hasCount(60);
        tab.button("T1 30 nodes, 0%").click();
        assertThat(tab.focused()).hasText("n1");

        tab.button("1 unhealthy device").click();
        assertThat(tab.page.locator(".roomy .node a")).hasText(new String[] {"n33"});
    }

    @Test
    void anUnknownTokenSeesNothing() {
        tab.link("Change token").click();
        assertThat(tab.panel()).containsText("viewer, with the role reader");
        tab.giveToken("a-token-that-nobody-has");
        assertThat(tab.section("Sign in to Docket")).containsText("does not know this token");
        assertThat(tab.page.locator("body")).not().containsText("npu-1");
    }
}

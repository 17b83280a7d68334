package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A job's panel: its history, its explanation and what can be done to it. */
class JobPanelIT extends InChromium {
    @Test
    void anOpenExplanationFollowsTheOtherJobs() {
        String group = group("explained", 2);
        submit(group, "id: job-3, resources: {devices: 1}");
        submit(group, "id: job-4, resources: {devices: 1}");
        submit(group, "id: front, resources: {devices: 2}");
        submit(group, "id: behind, resources: {devices: 2}");
        tab.open("#/groups/explained?job=behind");
        assertThat(tab.panel().locator(".explanation")).containsText("job-4");

        call("POST", group + "/jobs/job-4/finish", "");

        assertThat(tab.panel().locator(".explanation")).not().containsText("job-4");
        assertThat(tab.panel().locator(".explanation")).containsText("job-3");
    }

    @Test
    void aFaultyNodeLeadsToItsJobAndEachEntryToItsExplanation() {
        String group = group("displaced", 1);
        submit(
                group,
                "id: train, payload: {command: [python, train.py], seed: 12345678901234567891}, resources: {devices: 1}");
        call("PATCH", group + "/nodes/n", "{devices: {unhealthy: [0]}}");
        tab.become(ADMIN);

        tab.open("#/groups/displaced?only.node=n");
        assertThat(tab.section("Decisions")).containsText("device-lost");
        Tab.link(tab.section("Queue"), "train").click();
        assertThat(tab.panel().locator(".payload")).containsText("12345678901234567891");
        assertThat(tab.panel().locator(".history .badge")).hasText(new String[] {"wait", "requeue", "start"});
        tab.screenshot("job");

        tab.panel().locator(".history time").last().click();
        assertThat(tab.panel()).containsText(Pattern.compile("What that round decided.?start"));
        tab.screenshot("job-entry");
        tab.link("Back to the job").click();
        assertThat(tab.panel()).containsText("What a round decides");
    }

    @Test
    void aJobThatNeverFitsHasNothingGreen() {
        submit(group("too-large", 1), "id: huge, resources: {devices: 9}");
        tab.open("#/groups/too-large?job=huge");

        assertThat(tab.panel().locator(".explanation .badge.bad").first()).hasText("wait");
        assertThat(tab.panel().locator(".history .badge.bad")).hasText("wait");
        assertThat(tab.panel().locator(".good")).hasCount(0);
        assertThat(tab.panel()).containsText("(P0 is the most urgent)");
    }

    @Test
    void aJobIsHeldQueuedAgainReleasedAndGivenMoreTime() {
        submit(group("controlled", 1), "id: train, timeLimit: 1h, resources: {devices: 1}");
        tab.become(ADMIN);
        tab.page.onDialog(Dialog::accept);
        tab.open("#/jobs/controlled?job=train");
        Locator state = tab.panel().locator("dd").first();

        tab.button("Hold").click();
        assertThat(state).containsText("running on hold It runs on");
        tab.button("Queue again").click();
        assertThat(state).containsText("waiting on hold It will not start until an admin releases it.");
        assertThat(tab.section("Jobs")).containsText("on hold");
        tab.button("Release").click();
        assertThat(state).hasText("running");
        assertThat(tab.panel().locator(".history")).containsText(Pattern.compile("run 2.*queued again by boss.*run 1"));

        tab.panel().getByText("Extend time limit").click();
        Locator limit = tab.panel().locator(".extension input");
        limit.fill("soon");
        tab.press("Enter");
        assertThat(tab.panel().getByRole(AriaRole.ALERT)).containsText("is not a duration");
        tab.screenshot("job-actions");
        limit.fill("150m");
        tab.press("Enter");
        assertThat(tab.panel()).containsText(Pattern.compile("Time limit.?2h30m"));

        tab.button("Mark as failed").click();
        assertThat(state).hasText("finished");
        tab.button("Queue again").click();
        assertThat(state).hasText("running");
    }

    @Test
    void anEndedJobStillSaysWhyOnceTheLogHasDroppedIt() {
        String group = group("forgetful", 1);
        call("PUT", group, "{keep: {decisions: 1}}");
        submit(group, "id: first, replicas: 2, resources: {devices: 1, cpu: 4, deviceTypes: [T4]}");
        call("POST", group + "/jobs/first/cancel", "");
        submit(group, "id: second");
        tab.open("#/jobs/forgetful?job=first");

        assertThat(tab.panel()).containsText("2 replicas, each with 1 × T4, 4 cores");
        assertThat(tab.panel().locator(".history"))
                .containsText(Pattern.compile("cancelled by boss.*keeps only its last 1 entry"));
    }

    private static String group(String name, int devices) {
        String group = "/v1/groups/" + name;
        call("PUT", group, "{}");
        call("PUT", group + "/nodes/n", "{devices: {type: T4, count: %d}}".formatted(devices));
        return group;
    }

    private static void submit(String group, String job) {
        call("POST", group + "/jobs", "{" + job + "}");
    }
}

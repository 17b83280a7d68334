package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The table of jobs, and the filters that it shares with the Cluster page. */
class JobsPageIT extends InChromium {
    private static final String SITE = "/v1/groups/listed";

    @BeforeAll
    static void makeTeams() {
        call(
                "PUT",
                SITE,
                "{policy: {Options: {queue: traversal, quotas: [{name: team-1, guaranteed: {A100: 2, T4: 1}}, {name: team-10, guaranteed: {A100: 2}}]}}}");
        call("PUT", SITE + "/nodes/gpu-1", "{devices: {type: A100, count: 4}}");
        call("PUT", SITE + "/nodes/gpu-10", "{devices: {type: T4, count: 2}}");
        for (String job : List.of(
                "id: done, tenant: team-1, user: ann, tags: {tier: gold}, resources: {devices: 1, deviceTypes: [T4]}",
                "id: train, tenant: team-1, user: ann, tags: {tier: gold}, resources: {devices: 2, deviceTypes: [A100]}",
                "id: other, tenant: team-10, user: anna, tags: {tier: golden}, resources: {devices: 2, deviceTypes: [A100]}",
                "id: report, tenant: team-1, user: bo, kind: notebook",
                "id: huge, tenant: team-1, resources: {devices: 64, deviceTypes: [A100]}")) {
            call("POST", SITE + "/jobs", "{" + job + "}");
        }
        call("POST", SITE + "/jobs/done/finish", "{outcome: failed, message: out of memory}");
    }

    @Test
    void oneTenantsJobsAreListedWithTheirTotalsAndQuota() {
        tab.open("#/jobs/listed");
        assertThat(states()).hasText("all 5running 3waiting 1ended 1failed 1");
        tab.screenshot("jobs");

        filter("Tenant", "team-1");
        assertThat(listed()).hasText(new String[] {"report", "train", "huge", "done"});
        assertThat(row("done")).containsText(Pattern.compile("failed.*1 × T4.*gpu-10.*out of memory"));
        assertThat(row("huge").locator(".badge.bad")).hasText("waiting");
        assertThat(totals()).containsText(Pattern.compile("2 of 6 devices held.*2 running.*1 waiting"));

        tab.page.reload();
        tab.link("Cluster").click();
        assertThat(tab.section("Quotas").locator("h3")).hasText(new String[] {"team-12 running jobs"});
        assertThat(tab.section("Nodes").locator("[data-job=other].faded")).hasCount(2);
        assertThat(tab.section("Decisions")).containsText("train");
        assertThat(tab.section("Decisions")).not().containsText("other");
        tab.screenshot("cluster-filtered");

        tab.link("Clear the filters").click();
        assertThat(tab.section("Decisions")).containsText("other");
        assertThat(tab.page.getByLabel("Tenant")).hasValue("");
    }

    @Test
    void everyFilterIsExactAndAppliesToTheTableAndTheLog() {
        Map.of(
                        "only.user=ann", List.of("train", "done"),
                        "only.tag=Tier%3Dgold", List.of("train", "done"),
                        "only.kind=notebook", List.of("report"),
                        "only.type=t4", List.of("done"),
                        "only.node=gpu-1&only.tenant=team-10", List.of("other"),
                        "only.node=gpu-1&only.user=ann", List.of("train"),
                        "only.state=failed", List.of("done"),
                        "q=RAI", List.of("train"))
                .forEach((view, jobs) -> {
                    tab.open("#/jobs/listed?" + view);
                    assertThat(listed()).hasText(jobs.toArray(String[]::new));
                    tab.link("Cluster").click();
                    Locator logged = tab.section("Decisions").locator("td .name");
                    jobs.forEach(
                            job -> assertThat(logged.getByText(job).first()).isVisible());
                    assertThat(logged.filter(
                                    new Locator.FilterOptions().setHasNotText(Pattern.compile(String.join("|", jobs)))))
                            .hasCount(0);
                });
    }

    @Test
    void namesAreSuggestedAndEnterOpensAnEndedJob() {
        tab.open("#/jobs/listed");
        assertThat(listed()).hasCount(5);
        tab.page.getByLabel("User").fill("nn");
        assertThat(tab.page.locator("#known-user option")).hasCount(2);
        tab.page.getByLabel("User").fill("");

        tab.page.getByLabel("Search").fill("team-10");
        tab.link("Show only the tenant team-10").click();
        assertThat(listed()).hasText(new String[] {"other"});
        assertThat(tab.page.getByLabel("Search")).hasValue("");

        filter("Search", "done");
        assertThat(tab.panel()).containsText(Pattern.compile("Message.?out of memory"));
    }

    @Test
    void pagesRunFromTheQueueIntoTheEndedJobsAndAFilteredQueueKeepsItsNumbers() {
        String group = "/v1/groups/long-queue";
        call("PUT", group, "{}");
        call("PUT", group + "/nodes/n", "{devices: {type: T4, count: 1}}");
        for (int i = 0; i <= 60; i++) {
            call(
                    "POST",
                    group + "/jobs",
                    "{id: job-%d, tenant: team-%d, resources: {devices: 1}}".formatted(i, i == 51 ? 1 : 10));
        }
        IntStream.rangeClosed(56, 60).forEach(i -> call("POST", group + "/jobs/job-" + i + "/cancel", ""));

        tab.open("#/jobs/long-queue");
        assertThat(tab.section("Jobs")).containsText("1 to 50 of 61");
        tab.button("Next").click();
        assertThat(listed())
                .hasText(IntStream.of(50, 51, 52, 53, 54, 55, 60, 59, 58, 57, 56)
                        .mapToObj(i -> "job-" + i)
                        .toArray(String[]::new));

        tab.open("#/groups/long-queue?only.tenant=team-1");
        assertThat(tab.section("Queue").locator("li")).hasAttribute("value", "51");

        tab.open("#/groups/long-queue");
        assertThat(tab.section("Decisions").locator("tbody tr")).hasCount(25);
        tab.button("Show older entries").click();
        assertThat(tab.section("Decisions").locator("tbody tr")).hasCount(66);
        assertThat(tab.button("Show older entries")).hasCount(0);
    }

    @Test
    void aReaderOfOneTenantSeesNoOtherTenantsJobs() {
        tab.become(TEAM_READER);
        tab.open("#/jobs/listed");
        assertThat(listed()).hasText(new String[] {"report", "train", "huge", "done"});

        tab.link("Cluster").click();
        assertThat(totals()).containsText(Pattern.compile("67% of 6 devices in use.*2 running"));
        assertThat(tab.section("Decisions")).containsText("train");
        assertThat(tab.link("other")).hasCount(0);
    }

    @Test
    void aPastRoundHasItsOwnJobsAndOffersNoChanges() {
        tab.open("#/jobs/listed?round=2");
        assertThat(listed()).hasText(new String[] {"done", "train"});
        assertThat(row("train")).containsText("ready to start");
        assertThat(states()).hasText("all 2running 1waiting 1ended 0");
        assertThat(tab.link("Submit a job")).hasCount(0);

        Tab.link(tab.section("Jobs"), "done").click();
        assertThat(tab.panel().locator(".history .badge")).hasText("start");
        assertThat(tab.panel()).not().containsText("out of memory");
        assertThat(tab.panel().locator("button")).hasText("Close");
        tab.screenshot("job-past");
    }

    @Test
    void aBusySiteIsListedAndItsOldestEntriesAreFound() {
        tab.page.setViewportSize(1280, 900);
        tab.open("#/jobs/" + BusySite.group());
        assertThat(states()).containsText("all 3,000");
        tab.screenshot("jobs-busy");
        tab.link("waiting " + states().locator("a:has-text('waiting') b").textContent())
                .click();
        assertThat(tab.section("Jobs").locator("tbody tr").first()).containsText("no. 1 in A100 · team-");
        tab.page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        tab.screenshot("jobs-busy-dark");

        tab.open("#/groups/busy?q=" + BusySite.job(1));
        assertThat(tab.section("Decisions")).containsText(BusySite.job(1));
        tab.open("#/groups/busy?only.tenant=team-2&only.type=H100");
        assertThat(tab.section("Decisions")).containsText("wait");
        tab.screenshot("cluster-busy-filtered");

        tab.page.setViewportSize(420, 900);
        tab.link("Jobs").click();
        assertThat(listed().first()).isVisible();
        tab.screenshot("jobs-busy-narrow");
    }

    private void filter(String label, String value) {
        tab.page.getByLabel(label).fill(value);
        tab.press("Enter");
    }

    private Locator listed() {
        return tab.section("Jobs").locator("td .name");
    }

    private Locator row(String job) {
        return tab.section("Jobs").locator("tr:has(.name:text-is('" + job + "'))");
    }

    private Locator states() {
        return tab.page.locator(".states");
    }

    private Locator totals() {
        return tab.page.locator(".totals");
    }
}

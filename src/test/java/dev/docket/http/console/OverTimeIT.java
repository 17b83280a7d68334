package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class OverTimeIT extends InChromium {
    /** Entry 1 starts low, 2 has other wait, 3 evicts low, and 4 starts urgent. */
    private static void story(String name) {
        String group = "/v1/groups/" + name;
        call(
                "PUT",
                group,
                "{policy: {Options: {quotas: [{name: team-1, guaranteed: {devices: 4}}, {name: team-10, weight: 3}]}}}");
        call("PUT", group + "/nodes/n", "{devices: {type: T4, count: 4}}");
        call("POST", group + "/jobs", "{id: low, tenant: team-1, priority: 9, resources: {devices: 4}}");
        call("POST", group + "/jobs", "{id: other, tenant: team-10, resources: {devices: 4}}");
        call(
                "POST",
                group + "/jobs",
                "{id: urgent, tenant: team-1, kind: service, priority: 0, resources: {devices: 4}}");
    }

    @Test
    void plotsShowAllocationWaitsAndSharesAndCanBeReadByKeyboard() {
        story("plotted");
        tab.open("#/trends/plotted");

        assertThat(tab.page.locator("canvas")).hasCount(5);
        assertThat(tab.page.locator("main"))
                .containsText("The history goes back no further, and is kept for 7d. Times are in ");
        assertThat(tab.section("Queue length")).containsText("at most 2 jobs");
        assertThat(tab.section("Waits")).containsText("2 starts");
        assertThat(tab.section("Use against share"))
                .containsText(Pattern.compile(
                        "team-1On.*Guaranteed 4\\..*team-10On.*No guarantee. By its weight of 3, its part is"));
        tab.screenshot("trends");

        tab.section("Allocation").getByRole(AriaRole.APPLICATION).focus();
        tab.press("End");
        assertThat(tab.section("Allocation").getByRole(AriaRole.STATUS)).containsText(" to ");
        assertThat(tab.section("Allocation").getByRole(AriaRole.STATUS)).containsText("In use ");
        tab.press("Tab", "Enter");
        assertThat(tab.section("Allocation").locator("thead")).containsText("Time (values in devices)");

        tab.page.getByLabel("Resource").selectOption("cpu");
        assertThat(tab.section("Allocation")).containsText("0 cores in use. Some nodes state no limit.");
        assertThat(tab.section("Use against share")).containsText("Guaranteed only in devices");

        tab.section("Allocation").getByRole(AriaRole.APPLICATION).focus();
        tab.press("End", "Enter");
        assertThat(bar()).containsText("The past");
        assertThat(tab.section("Nodes")).isVisible();
    }

    @Test
    void aClickShowsThatTimeAndADragZooms() {
        story("clicked");
        tab.open("#/trends/clicked");
        Locator area = tab.section("Allocation").locator(".u-over");
        area.hover();
        assertThat(tab.section("Allocation").getByRole(AriaRole.STATUS)).containsText("Healthy and not cordoned");

        area.dragTo(area, new Locator.DragToOptions().setSourcePosition(100, 20).setTargetPosition(900, 20));
        assertThat(tab.page).hasURL(Pattern.compile("#/trends/clicked\\?span=\\d+s%2F[^&]+$"));
        tab.link("1 hour").click();
        area.click();
        assertThat(tab.page).hasURL(Pattern.compile("#/groups/clicked\\?span=1h&round="));
        assertThat(bar()).containsText("The past");
    }

    @Test
    void theTenantFilterIsExactAndALimitedReaderCannotLeaveIt() {
        story("narrowed");
        tab.open("#/trends/narrowed");
        tab.link("team-10").click();
        assertThat(tab.section("Use against share").locator("h3")).hasText(new String[] {"team-10"});
        assertThat(tab.section("Waits")).containsText("No job started.");

        tab.become(TEAM_READER);
        assertThat(tab.page.getByRole(AriaRole.ALERT).first()).containsText("may read only the jobs of the tenant");
        tab.link("Clear").click();
        assertThat(tab.section("Use against share").locator("h3")).hasText(new String[] {"team-1"});
        assertThat(tab.section("Queue length")).containsText("at most 1 job.");

        tab.open("#/groups/narrowed?round=3");
        assertThat(tab.section("Queue")).containsText("urgent");
        assertThat(tab.section("Queue"))
                .not()
                .containsText("other", new LocatorAssertions.ContainsTextOptions().setUseInnerText(true));
    }

    @Test
    void roundsCanBeSteppedThroughBeforeAndAfterTheirDecisions() {
        story("stepped");
        tab.open("#/groups/stepped?round=4");
        assertThat(bar()).containsText("Before the decisions of this round, which logged entries 3 to ");
        assertThat(devicesOf("low")).hasCount(4);
        tab.screenshot("past-round");

        tab.link("Show after").click();
        assertThat(bar()).containsText("After the decisions of this round");
        assertThat(devicesOf("urgent")).hasCount(4);

        tab.link("Previous round").click();
        assertThat(bar()).containsText("After the decisions of this round, which logged entry 2.");
        assertThat(devicesOf("low")).hasCount(4);
        assertThat(tab.section("Decisions")).containsText("other");
        assertThat(tab.section("Decisions")).not().containsText("urgent");
        tab.press("Enter");
        assertThat(bar()).containsText("which logged entry 1.");
        tab.press("Enter");
        assertThat(bar()).containsText("which logged nothing.");
        assertThat(tab.link("Previous round")).isDisabled();
        tab.link("Next round").click();
        assertThat(bar()).containsText("which logged entry 1.");

        tab.link("Back to now").click();
        assertThat(bar()).hasCount(0);
        assertThat(devicesOf("urgent")).hasCount(4);
        tab.link("Step back in time").click();
        assertThat(bar()).containsText("After the decisions of");
        assertThat(tab.link("Next round")).isDisabled();
        call("POST", "/v1/groups/stepped/jobs/other/cancel", "");
        assertThat(tab.link("Next round")).isEnabled();
    }

    @Test
    void historyThatIsNotKeptIsNamedAndLeavesAWayBack() {
        call("PUT", "/v1/groups/forgetful", "{keep: {history: 0}}");
        tab.open("#/trends/forgetful");
        assertThat(tab.page.locator("main"))
                .containsText("Group forgetful keeps no history, as its keep.history is 0.");

        tab.open("#/trends/demo?span=soon");
        assertThat(tab.page.getByRole(AriaRole.ALERT).first()).containsText("span: \"soon\"");
        tab.page.locator("input[name=time]").fill("2001-02-03T04:05:06");
        tab.button("Go to this time").click();
        assertThat(tab.page.locator("main")).containsText("The history of group demo does not go back to 2001-02-0");
        assertThat(tab.section("Nodes")).hasCount(0);
        tab.link("Back to now").click();
        assertThat(tab.section("Nodes")).containsText("npu-1");
    }

    private Locator bar() {
        return tab.page.locator("aside.past");
    }

    private Locator devicesOf(String job) {
        return tab.section("Nodes").locator("[data-job=" + job + "]");
    }
}

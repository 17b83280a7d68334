package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubmitPanelIT extends InChromium {
    @Test
    void aRepeatOfAnEndedJobIsNotShownAsQueued() {
        open("repeats", ADMIN);
        send("{id: once}", "Submit");
        assertThat(notice("good")).containsText("once running");
        call("POST", "/v1/groups/repeats/jobs/once/cancel", "");

        tab.button("Submit").click();
        assertThat(notice("warn")).containsText("Nothing was queued");
        assertThat(notice("warn")).containsText("once cancelled");
        assertThat(notice("good")).hasCount(0);
        tab.screenshot("submit-repeat");
        tab.button("Dry run").click();
        assertThat(notice("warn")).containsText("Nothing would be queued");

        send("[{id: once}, {id: more}]", "Submit");
        assertThat(notice("warn")).containsText("1 job of these was submitted before");
    }

    @Test
    void aDryRunRefusesWhatSubmitWouldRefuse() {
        open("refusals", SUBMITTER);
        call("POST", "/v1/groups/refusals/jobs", "{id: taken, tenant: team-1}");
        call("POST", "/v1/groups/refusals/jobs/taken/finish", "");

        send("{id: taken, resources: {cpu: 1}}", "Dry run");
        assertThat(notice("bad")).containsText("Another job was submitted as \"taken\", and is finished");
        send("{id: theirs, tenant: team-2}", "Dry run");
        assertThat(notice("bad")).containsText("tenant \"team-1\" only");
        tab.panel().locator("textarea").fill("{id: mine}");
        assertThat(notice("bad")).hasCount(0);
    }

    @Test
    void aJobThatCanNeverStartIsRed() {
        open("hopeless", ADMIN);
        for (String button : List.of("Dry run", "Submit")) {
            send("{id: huge, resources: {devices: 64}}", button);
            assertThat(notice("bad")).containsText("never-fits");
            send("{id: wrong, priority: 12}", button);
            assertThat(notice("bad")).containsText("invalid-request");
            assertThat(notice("good")).hasCount(0);
        }
    }

    @Test
    void jobsWithoutIdsAreSubmittedOnceThoughTheAnswerIsLost() {
        open("lists", ADMIN);
        tab.page.route(
                "**/v1/groups/lists/jobs",
                route -> {
                    route.fetch();
                    route.abort();
                },
                new Page.RouteOptions().setTimes(1));

        send("- resources: {devices: 1}\n- resources: {devices: 2}", "Submit");
        assertThat(notice("bad")).containsText("again is safe");
        tab.button("Submit").click();

        assertThat(notice("warn")).containsText("These were submitted before");
        assertThat(call("GET", "/v1/groups/lists", "").body()).contains("\"waiting\":0,\"running\":2");
    }

    @Test
    void aDryRunShowsTheOwnJobAndThenOnlyWhatChanges() {
        tab.open("#/groups/" + BusySite.group() + "?submit=");

        send("{id: patient, tenant: team-1, resources: {devices: 8}}", "Dry run");
        assertThat(tab.panel().locator(".name")).hasText(new String[] {"patient"});

        send("{id: pressing, tenant: team-1, kind: service, resources: {cpu: 1}}", "Dry run");
        assertThat(notice("good")).containsText("pressing start");
    }

    @Test
    void aReaderOfOneTenantSeesOnlyACountOfOtherTenantsVictims() {
        open("teams", TEAM_READER);
        call("POST", "/v1/groups/teams/jobs", "{id: secret, tenant: team-2, priority: 5, resources: {devices: 4}}");

        send("{id: mine, kind: service, priority: 0, resources: {devices: 4}}", "Dry run");

        assertThat(tab.panel()).containsText("1 job of other tenants would be affected");
        assertThat(tab.panel()).not().containsText("secret");
        tab.screenshot("submit-dry-run");
    }

    private void open(String group, String token) {
        call("PUT", "/v1/groups/" + group, "{}");
        call("PUT", "/v1/groups/" + group + "/nodes/n1", "{devices: {type: A100, count: 4}}");
        tab.become(token);
        tab.open("#/groups/" + group + "?submit=");
    }

    private void send(String text, String button) {
        tab.panel().locator("textarea").fill(text);
        tab.button(button).click();
    }

    private Locator notice(String tone) {
        return tab.panel().locator(".notice." + tone);
    }
}

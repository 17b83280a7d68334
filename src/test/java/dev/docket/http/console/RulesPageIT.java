package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.docket.http.RunningServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RulesPageIT extends InChromium {
    @Test
    void anEditAndARefusalAreShownAndARollbackReturns() throws IOException {
        assertThat(priorityOfVip()).isEqualTo(1);
        tab.link("Rules").click();
        assertThat(tab.section("Use").locator("tr:has-text('Team') td").nth(1)).hasText("1");
        tab.section("Shadow rules")
                .getByText("1 job would fare differently")
                .first()
                .click();
        assertThat(tab.section("Shadow rules")).containsText("priority 9");

        write("live", "job.id", 2);
        tab.link("What it changed").click();
        assertThat(tab.panel().locator("ins")).containsText("propose(1, 2,");
        tab.press("Escape");
        write("live", "jbo.id", 3);
        assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("team.drl:3");
        assertThat(priorityOfVip()).isEqualTo(2);
        tab.screenshot("rules");

        tab.link("Roll back to it…").click();
        assertThat(tab.panel().locator("ins")).containsText("propose(1, 1,");
        tab.button("Roll back").click();
        assertThat(tab.panel()).containsText("needs the role admin");
        tab.giveToken(ADMIN);
        assertThat(tab.section("Live revision")).containsText("Rolled back");
        assertThat(priorityOfVip()).isEqualTo(1);
    }

    private static int priorityOfVip() {
        return RunningServer.json(call("POST", "/v1/decisions", "{nodes: [{name: a}], jobs: [{id: vip}]}"))
                .at("/decisions/0/priority")
                .asInt();
    }
}

package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class WhatIfIT extends InChromium {
    @Test
    void whatIfFollowsEditsAndKeepsThem() {
        tab.link("What-if").click();
        assertThat(tab.section("What changes")).containsText("Nothing so far");
        Locator policy = tab.section("Policy").locator("textarea");
        String original = policy.inputValue();

        policy.fill("{\n// pasted\n\"ResourceRul\": {},}");
        assertThat(tab.page.getByRole(AriaRole.ALERT)).containsText("policy:3");
        policy.fill(original.replace("\"DefaultQueue\": 0", "\"DefaultQueue\": 2"));
        assertThat(tab.section("What changes").locator("tr:has-text('eval')"))
                .containsText(Pattern.compile("held.*start"));
        tab.screenshot("what-if");
        Locator snapshot = tab.section("Snapshot").locator("textarea");
        snapshot.fill(snapshot.inputValue().replace("rerank", "renamed"));
        assertThat(tab.section("What changes")
                        .locator("tr:has-text('rerank') td")
                        .last())
                .hasText("not in the snapshot");
        assertThat(tab.section("What changes")
                        .locator("tr:has-text('renamed') td")
                        .nth(1))
                .hasText("not in the snapshot");

        tab.link("Cluster").click();
        assertThat(tab.section("Queue")).containsText("eval");
        tab.link("What-if").click();
        Tab.link(tab.section("What changes"), "eval").click();
        assertThat(tab.panel()).containsText("best places");
    }
}

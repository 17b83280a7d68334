package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Playwright;
import dev.docket.http.MockProvider;
import dev.docket.http.RunningServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signing in to the console, on a server of its own that is a public client of a provider on another site. */
@InBrowser
class SignInIT {
    private static final String ADMIN_TOKEN = "the-token-of-the-operator";
    private static final String ASKED_FOR = "#/groups/demo?node=npu-1";

    @TempDir
    private static Path root;

    private static MockProvider provider;
    private static RunningServer server;
    private static Playwright playwright;
    private static Browser browser;
    private Tab tab;

    @BeforeAll
    static void start() throws Exception {
        provider = new MockProvider();
        provider.secret = null;
        provider.accounts.put("researcher", MockProvider.claims("researcher", "limited-submitter"));
        provider.accounts.put("operator", MockProvider.claims("operator", "admin"));
        provider.accounts.put("visitor", MockProvider.claims("visitor", "unknown"));
        server = new RunningServer(
                root.resolve("log"), "--demo", "--oidc=" + provider.settingsIn(root, ""), adminToken());
        playwright = Tab.playwright();
        browser = Tab.chromium(playwright);
    }

    @AfterAll
    static void stop() {
        playwright.close();
        server.close();
        provider.close();
    }

    @BeforeEach
    void open() {
        provider.away = false;
        provider.lifeInSeconds = 3600;
        tab = new Tab(browser, server);
    }

    @AfterEach
    void nothingWentWrongUnseen() throws IOException {
        tab.page.context().close();
        assertThat(tab.faults).allMatch(fault -> fault.startsWith(provider.issuer()));
        assertThat(server.log()).doesNotContain("nternal fault");
    }

    @Test
    void returnsToTheAddressThatWasAskedForAndSignsOut() {
        tab.open(ASKED_FOR);
        assertThat(tab.button("Sign in")).isVisible();
        tab.screenshot("sign-in");
        tab.press("Tab", "Enter");
        tab.link("researcher").click();

        assertThat(tab.panel()).containsText("npu-1");
        assertThat(tab.page).hasURL(server.address() + "/" + ASKED_FOR);
        assertThat(tab.page.evaluate("document.cookie")).isEqualTo("");
        tab.press("Escape");
        tab.link("researcher").click();
        assertThat(tab.panel()).containsText("signed in as researcher, with the role submitter, for the tenant vision");
        tab.screenshot("signed-in");

        tab.button("Sign out").click();
        assertThat(signInPage()).containsText("with your account at localhost");
        assertThat(signInPage()).not().containsText("session");
        assertThat(provider.hasSessionOf("researcher")).isFalse();
    }

    @Test
    void aSessionMakesChangesIsRenewedAndEndsWithTheProviders() throws Exception {
        provider.lifeInSeconds = 1;
        int renewals = provider.renewals.get();
        tab.open("#/rules");
        signInAs("operator");
        tab.button("Reload the folders").click();
        assertThat(tab.page.locator(".notice.good")).isVisible();
        server.await(() -> provider.renewals.get() > renewals);

        provider.endSessions();
        assertThat(signInPage()).containsText("Your session has ended");
        tab.screenshot("session-ended");
        provider.lifeInSeconds = 3600;
        signInAs("operator");
        assertThat(tab.button("Reload the folders")).isVisible();
    }

    @Test
    void anAccountWithoutARoleIsToldSoAndCanMakeWayForAnother() {
        signInAs("visitor");
        assertThat(signInPage()).containsText("\"visitor\" has no role on this server");
        tab.screenshot("no-role");

        tab.button("Sign out").click();
        signInAs("operator");
        assertThat(tab.section("Nodes")).isVisible();
    }

    @Test
    void aSignInThatFailsSaysWhyAndATokenStillWorks() {
        tab.open(ASKED_FOR);
        signInAs("Cancel");
        assertThat(signInPage()).containsText("The provider did not let you sign in.");

        provider.away = true;
        tab.giveToken(ADMIN_TOKEN);
        assertThat(tab.panel()).containsText("npu-1");
    }

    @Test
    void aWrongAndAnExpiredTokenEachGetTheirOwnWords() {
        tab.giveToken("short");
        assertThat(signInPage()).containsText("does not know this token");

        provider.lifeInSeconds = -60;
        tab.giveToken(provider.token(provider.accounts.get("operator")));
        assertThat(signInPage()).containsText("This token has expired");

        provider.lifeInSeconds = 3600;
        signInAs("operator");
        assertThat(tab.section("Nodes")).isVisible();
    }

    @Test
    void anOpenServerTellsAWrongTokenFromNone() throws Exception {
        try (var open = new RunningServer(root.resolve("open-log"), adminToken())) {
            tab.page.context().close();
            tab = new Tab(browser, open);
            tab.open("#/rules");
            tab.button("Reload the folders").click();
            assertThat(tab.page.locator("main")).containsText("This needs the server's admin token");

            tab.giveToken("a-token-that-nobody-has");
            assertThat(tab.page.locator("main")).containsText("This token is not the server's admin token");
            tab.link("Wrong token").click();
            assertThat(tab.panel()).containsText("The token in use is not the server's admin token");

            tab.become(ADMIN_TOKEN);
            assertThat(tab.panel()).containsText("The token in use is the admin token");
        }
    }

    private void signInAs(String account) {
        tab.button("Sign in").click();
        tab.link(account).click();
    }

    private Locator signInPage() {
        return tab.section("Sign in to Docket");
    }

    private static String adminToken() throws IOException {
        return "--admin-token-file=" + Files.writeString(root.resolve("admin-token"), ADMIN_TOKEN);
    }
}

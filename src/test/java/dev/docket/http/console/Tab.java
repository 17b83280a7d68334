package dev.docket.http.console;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.docket.http.RunningServer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A tab of Chromium on a server's console. It notes every script error, breach of the content policy and request to elsewhere. */
final class Tab {
    private static final double PATIENCE_MS = 60_000;

    final Page page;
    final List<String> faults = new ArrayList<>();

    private final String home;

    Tab(Browser browser, RunningServer server) {
        page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1440, 900));
        page.setDefaultTimeout(PATIENCE_MS);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            // A refusal is logged too, and is for the tests to expect.
            if (!message.text().startsWith("Failed to load resource")) {
                faults.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(server.address() + "/")) {
                faults.add(request.url());
            }
        });
        home = server.address() + "/";
        page.navigate(home);
    }

    /** Goes to an address such as {@code #/jobs/demo}, without loading the console again. */
    void open(String fragment) {
        page.navigate(home + fragment);
    }

    /** Takes a token as if it had been typed, and loads the console again. */
    void become(String token) {
        page.evaluate("token => sessionStorage.setItem('docket-token', token)", token);
        page.reload();
    }

    static Playwright playwright() {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
        return Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    }

    static Browser chromium(Playwright playwright) {
        Path program = Stream.concat(
                        Stream.ofNullable(System.getenv("CHROMIUM")).map(Path::of),
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(folder -> Path.of(folder, "chromium")))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("Put chromium on PATH, or name the program in CHROMIUM"));
        return playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(program));
    }

    Locator section(String title) {
        return page.getByRole(
                AriaRole.REGION, new Page.GetByRoleOptions().setName(title).setExact(true));
    }

    Locator panel() {
        return page.getByRole(AriaRole.DIALOG);
    }

    Locator focused() {
        return page.locator(":focus");
    }

    static Locator link(Locator within, String name) {
        return named(within, AriaRole.LINK, name);
    }

    Locator link(String name) {
        return link(page.locator("body"), name);
    }

    Locator button(String name) {
        return named(page.locator("body"), AriaRole.BUTTON, name);
    }

    void press(String... keys) {
        Stream.of(keys).forEach(page.keyboard()::press);
    }

    void giveToken(String token) {
        page.locator("input[name=token]").fill(token);
        press("Enter");
    }

    /** For a person to look at. */
    void screenshot(String name) {
        page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/screenshots", name + ".png")));
    }

    private static Locator named(Locator within, AriaRole role, String name) {
        return within.getByRole(
                        role, new Locator.GetByRoleOptions().setName(name).setExact(true))
                .first();
    }
}

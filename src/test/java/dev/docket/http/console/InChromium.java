package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Playwright;
import dev.docket.http.RunningServer;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Each test begins in a new tab of real Chromium, as a reader, on the demo group. All classes share one browser and one server, so a
 * test that changes a group makes its own.
 */
@InBrowser
abstract class InChromium {
    static final String READER = "a-token-for-reading";
    static final String ADMIN = "a-token-for-everything";

    /** A reader who is limited to the tenant team-1. */
    static final String TEAM_READER = "a-token-for-one-team";

    /** A submitter of the tenant team-1. */
    static final String SUBMITTER = "a-token-for-submitting";

    /** Maven's forks run each class in an execution of its own, which the store must outlive. */
    @RegisterExtension
    private static final BeforeAllCallback SHARED =
            context -> context.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(InChromium.class, key -> (AutoCloseable) InChromium::stop);

    static Path root;
    static RunningServer server;
    static Browser browser;
    private static Playwright playwright;

    Tab tab;

    @BeforeAll
    static void startOnce() throws Exception {
        if (server != null) {
            return;
        }
        root = Files.createTempDirectory("console");
        Path tokens =
                Files.writeString(root.resolve("tokens.yaml"), """
                tokens:
                - {name: viewer, role: reader, token: %s}
                - {name: boss, role: admin, token: %s}
                - {name: team-viewer, role: reader, tenant: team-1, token: %s}
                - {name: team-ci, role: submitter, tenant: team-1, token: %s}
                """.formatted(READER, ADMIN, TEAM_READER, SUBMITTER));
        server = new RunningServer(
                root.resolve("log"),
                "--demo",
                "--tokens=" + tokens,
                "--data=" + root.resolve("data"),
                "--add-rules=" + rulesWithATripwire());
        playwright = Tab.playwright();
        browser = Tab.chromium(playwright);
    }

    private static void stop() throws IOException {
        if (playwright != null) {
            playwright.close();
        }
        if (server != null) {
            server.close();
        }
        PathUtils.deleteDirectory(root);
    }

    @BeforeEach
    void signIn() {
        tab = new Tab(browser, server);
        tab.open("#/groups/demo");
        tab.giveToken(READER);
        assertThat(tab.section("Nodes")).containsText("npu-1");
    }

    @AfterEach
    void nothingWentWrongUnseen() throws IOException {
        tab.page.context().close();
        assertThat(tab.faults).isEmpty();
        assertThat(server.log()).doesNotContain("nternal fault");
    }

    /** As an admin. It must succeed. */
    static HttpResponse<String> call(String method, String path, String body) {
        HttpResponse<String> response = server.send(server.request(path)
                        .header("Authorization", "Bearer " + ADMIN)
                        .method(method, BodyPublishers.ofString(body)))
                .join();
        assertThat(response.statusCode()).as(response.body()).isLessThan(300);
        return response;
    }

    private static Path rulesWithATripwire() throws IOException {
        Path made = Files.createDirectories(root.resolve("rules"));
        Files.writeString(made.resolve("tripwire.drl"), """
                package docket;
                import dev.docket.facts.*;
                rule "Trips" when Layout( node.name == "tripwire" ) then throw new IllegalStateException("tripped"); end
                """);
        return made;
    }
}

package dev.docket.http.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import dev.docket.bench.PostgresCluster;
import dev.docket.http.RunningServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console says so, where it can be seen, whenever its picture may be out of date. */
class OutagesIT extends InChromium {
    @Test
    void aLostServerIsSaidInViewWhereverThePageIsScrolledTo() {
        tab.page.setViewportSize(1280, 400);
        tab.section("Decisions").scrollIntoViewIfNeeded();
        assertThat(tab.link("Rules")).not().isInViewport();

        tab.page.route("**/v1/**", Route::abort);
        assertThat(warning(tab)).containsText("The server does not answer. What you see is from");
        assertThat(warning(tab)).isInViewport();
        assertThat(tab.section("Nodes")).containsText("npu-1");
        tab.screenshot("lost-server");

        tab.page.unroute("**/v1/**");
        assertThat(warning(tab)).hasCount(0);
    }

    @Test
    void aServerThatHangsIsSaidAboveAnOpenPanelToo() {
        Tab.link(tab.section("Queue"), "eval").click();
        assertThat(tab.panel()).containsText("Job eval");
        List<Route> unanswered = new ArrayList<>();
        tab.page.route("**/v1/groups/demo", unanswered::add);

        assertThat(warning(tab)).containsText("not answering in time");
        assertThat(tab.panel().locator(".stale")).isInViewport();
        tab.screenshot("hanging-server");

        List.copyOf(unanswered).forEach(Route::resume);
        tab.page.unroute("**/v1/groups/demo");
        assertThat(warning(tab)).hasCount(0);
    }

    @Test
    void thePageOutlivesPostgresAndCatchesUpWhenItReturns(@TempDir Path folder) throws Exception {
        try (var postgres = new PostgresCluster(PostgresCluster.programs().orElseThrow());
                var shared = new RunningServer(
                        folder.resolve("log"),
                        "--demo",
                        "--data=" + folder.resolve("data"),
                        "--database=" + postgres.newDatabase())) {
            Tab watcher = new Tab(browser, shared);
            watcher.open("#/groups/demo");
            watcher.link("Submit a job").click();
            watcher.panel().locator("textarea").fill("{id: patient, tenant: vision}");

            postgres.stop("immediate");
            assertThat(warning(watcher)).containsText("database");
            watcher.button("Submit").click();
            assertThat(watcher.panel()).containsText("may or may not have been made");
            watcher.screenshot("database-away");

            Tab latecomer = new Tab(browser, shared);
            assertThat(warning(latecomer)).containsText("database");
            assertThat(latecomer.page.locator("main")).hasText("Loading…");
            latecomer.link("Rules").click();
            assertThat(latecomer.section("Live revision")).isVisible();
            latecomer.link("Cluster").click();

            postgres.start();
            assertThat(warning(watcher)).hasCount(0);
            watcher.button("Submit").click();
            assertThat(watcher.panel()).containsText("patient running");
            assertThat(latecomer.page.getByLabel("Group")).isVisible();
            latecomer.open("#/groups/demo");
            assertThat(latecomer.section("Decisions")).containsText("patient");

            for (Tab each : List.of(watcher, latecomer)) {
                each.page.context().close();
                assertThat(each.faults).isEmpty();
            }
            assertThat(shared.log()).doesNotContain("nternal fault");
        }
    }

    private static Locator warning(Tab tab) {
        return tab.page.locator(".stale:visible");
    }
}

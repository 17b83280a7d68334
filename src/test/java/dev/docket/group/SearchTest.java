package dev.docket.group;

import static dev.docket.group.Site.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.api.JobStage;
import dev.docket.api.LogPage;
import dev.docket.api.console.EndedJobsPage;
import dev.docket.group.calls.LogFilter;
import dev.docket.model.DeviceType;
import dev.docket.model.Grant;
import dev.docket.model.JobOutcome;
import dev.docket.model.Kind;
import dev.docket.store.JobSearch;
import dev.docket.store.JobSearchBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches of the log and of the ended jobs. */
class SearchTest extends OneGroupEach {
    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, "");
    }

    @BeforeEach
    void runSomeJobs() {
        client.putNode("n10", body("{devices: {type: T4, count: 1}}")).join();
        submit("{id: any, tenant: team-1, user: ada, tags: {Tier: Gold}, resources: {devices: 4}}");
        submit("{id: small, tenant: team-10, tags: {tier: golden}, resources: {devices: 1, deviceTypes: [T4]}}");
        submit("{id: book, kind: notebook, resources: {devices: 9, deviceTypes: [H100]}}");
        group.deleteNode("n1").join();
        finish("small", "{outcome: failed}").join();
        group.cancel(Grant.ADMIN, "any").join();
    }

    @Test
    void aDeviceTypeIsTheOneThatAJobTakesOrLeavesOrElseAnyThatItAccepts() {
        assertThat(newest(JobSearch.builder().deviceType(new DeviceType("a-100"))))
                .containsExactly("cancel any", "wait any", "requeue any", "start any");
        assertThat(newest(JobSearch.builder().deviceType(new DeviceType("T4"))))
                .containsExactly("cancel any", "finish small", "wait any", "start small");
    }

    @Test
    void namesAndTagsMatchWhole() {
        assertThat(newest(JobSearch.builder().node("n1"))).containsExactly("requeue any", "start any");
        assertThat(newest(JobSearch.builder().tags(List.of("TIER=golden"))))
                .containsExactly("finish small", "start small");
        assertThat(ended(JobSearch.builder().tags(List.of("tier=gold")))).containsExactly("any");
        assertThat(ended(JobSearch.builder().tags(List.of("tier")))).containsExactly("any", "small");
        assertThat(ended(JobSearch.builder().tags(List.of("tie")))).isEmpty();
        assertThat(ended(JobSearch.builder().tenant("team-1"))).containsExactly("any");
        assertThat(ended(JobSearch.builder().user("ad"))).isEmpty();
        assertThat(ended(JobSearch.builder().node("n10"))).containsExactly("small");
    }

    @Test
    void aSearchTakesAPartOfAnIdOrOfANodesName() {
        assertThat(newest(JobSearch.builder().search("OO"))).containsExactly("wait book");
        assertThat(newest(JobSearch.builder().search("10"))).containsExactly("finish small", "start small");
        assertThat(newest(JobSearch.builder().search("%"))).isEmpty();
        assertThat(ended(JobSearch.builder().search("\0"))).isEmpty();
    }

    @Test
    void anEntryHasTheStateInWhichItLeavesItsJob() {
        assertThat(newest(JobSearch.builder().states(Set.of(JobStage.RUNNING))))
                .containsExactly("start small", "start any");
        assertThat(newest(JobSearch.builder().outcome(JobOutcome.FAILED))).containsExactly("finish small");
        assertThat(newest(JobSearch.builder().kind(Kind.NOTEBOOK))).containsExactly("wait book");
    }

    @Test
    void theCountsAreOfEveryWayToEndAndTheJobsOfTheOneAskedFor() {
        EndedJobsPage page = page(JobSearch.builder().outcome(JobOutcome.FAILED).build(), site.now, 0);

        assertThat(server.endedJobsOf(name)
                        .counts(JobSearch.builder().outcome(JobOutcome.FAILED).build(), site.now)
                        .counts())
                .containsExactlyInAnyOrder(
                        new EndedJobsPage.Count(JobStage.FINISHED, JobOutcome.FAILED, 1),
                        new EndedJobsPage.Count(JobStage.CANCELLED, JobOutcome.CANCELLED, 1));
        assertThat(page.jobs()).map(EndedJobsPage.Job::nodes).containsExactly(List.of("n10"));
        assertThat(page(JobSearch.ALL, site.now, 1).jobs())
                .map(job -> job.job().job())
                .containsExactly("small");
        assertThat(page(JobSearch.ALL, site.now.minusSeconds(1), 0).jobs()).isEmpty();
    }

    @Test
    void theNewestComeFirstBetweenTwoEntries() {
        LogPage page = group.log(2, new LogFilter(JobSearch.ALL, Set.of(), null, null, 6L, LogFilter.Order.NEWEST), 9)
                .join();

        assertThat(page.decisions()).map(LogPage.Entry::seq).containsExactly(5L, 4L, 3L);
        assertThat(page.next()).isNull();
    }

    /** A page at a time, so that every page's end is tried. */
    private List<String> newest(JobSearchBuilder search) {
        List<String> found = new ArrayList<>();
        Long before = null;
        do {
            LogPage page = group.log(
                            0, new LogFilter(search.build(), Set.of(), null, null, before, LogFilter.Order.NEWEST), 1)
                    .join();
            page.decisions()
                    .forEach(entry -> found.add(
                            entry.decision().action() + " " + entry.decision().job()));
            before = page.next();
        } while (before != null);
        return found;
    }

    private List<String> ended(JobSearchBuilder search) {
        return page(search.build(), site.now, 0).jobs().stream()
                .map(job -> job.job().job())
                .toList();
    }

    private EndedJobsPage page(JobSearch search, Instant by, int skipped) {
        return server.endedJobsOf(name).page(search, by, skipped, 9);
    }
}

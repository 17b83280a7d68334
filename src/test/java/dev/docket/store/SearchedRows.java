package dev.docket.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.api.JobStage;
import dev.docket.model.DeviceType;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Searches that every database must answer alike, over a row with keys and a row of format 1. */
public final class SearchedRows {
    private static final Instant END = Instant.parse("2026-03-02T10:00:00Z");

    private SearchedRows() {}

    public static void areFoundIn(Database database) {
        JobSpec job = JobSpec.builder("New", END)
                .user("a\0b")
                .tags(Map.of("tier", "gold"))
                .build();
        SearchKeys keys = SearchKeys.of(
                job, JobStage.FINISHED, JobOutcome.FAILED, List.of("Node-1"), List.of(new DeviceType("T4")));
        database.write(sql -> {
            GroupTables tables = new GroupTables(sql, "g");
            tables.addJobs(List.of(ended("old", 1, null, null), ended("New", 2, JobOutcome.FAILED, keys)), 1);
            tables.log()
                    .append(List.of(new LogRow(1, "old", null, null, "{}"), new LogRow(2, "New", null, keys, "{}")));
            return true;
        });
        JobSearch byAll = JobSearch.builder()
                .user("a\0b")
                .node("Node-1")
                .deviceType(new DeviceType("t4"))
                .tags(List.of("tier=gold"))
                .search("NODE")
                .states(Set.of(JobStage.FINISHED))
                .outcome(JobOutcome.FAILED)
                .build();
        database.read(sql -> {
            GroupTables tables = new GroupTables(sql, "g");
            EndedJobsTable ended = tables.endedJobs();
            assertThat(ended.page(byAll, END, 0, 9)).map(JobRow::id).containsExactly("New");
            assertThat(ended.counts(byAll, END))
                    .containsExactlyInAnyOrder(
                            new EndedJobsTable.Count(JobStage.FINISHED, JobOutcome.FAILED, true, 1),
                            new EndedJobsTable.Count(JobStage.FINISHED, JobOutcome.SUCCEEDED, false, 1));
            assertThat(ended.counts(JobSearch.ALL, END)).hasSize(2).allMatch(EndedJobsTable.Count::searchable);
            assertThat(ended.page(
                            JobSearch.builder().outcome(JobOutcome.SUCCEEDED).build(), END, 0, 9))
                    .map(JobRow::id)
                    .containsExactly("old");
            assertThat(ended.page(JobSearch.builder().search("OL").build(), END, 0, 9))
                    .map(JobRow::id)
                    .containsExactly("old");
            assertThat(ended.page(JobSearch.builder().tenant("\0").build(), END, 0, 9))
                    .isEmpty();
            assertThat(tables.log().readBackwards(0, 2, byAll, 9))
                    .map(LogRow::job)
                    .containsExactly("New", "old");
            return true;
        });
    }

    static JobRow ended(String id, long place, JobOutcome outcome, SearchKeys keys) {
        return new JobRow(
                id, place, null, "task", "", place, "finished", "{}", null, 1, null, END, place, outcome, null, keys);
    }
}

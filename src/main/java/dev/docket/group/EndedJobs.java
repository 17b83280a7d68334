package dev.docket.group;

import dev.docket.api.GroupDecision;
import dev.docket.api.LeftOut;
import dev.docket.api.console.EndedJobsPage;
import dev.docket.api.console.JobSummary;
import dev.docket.group.state.Denial;
import dev.docket.group.state.JobRecord;
import dev.docket.store.Database;
import dev.docket.store.EndedJobsTable;
import dev.docket.store.GroupTables;
import dev.docket.store.JobRow;
import dev.docket.store.JobSearch;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A group's ended jobs, which are read from the database while the group goes on. Every method throws {@link Denial} and {@link Unavailable}. */
public final class EndedJobs {
    private final Database database;
    private final String group;

    EndedJobs(Database database, String group) {
        this.database = database;
        this.group = group;
    }

    /** Of the jobs that had ended by then, the last to end first. */
    public EndedJobsPage page(JobSearch search, Instant by, long skipped, int limit) {
        return new EndedJobsPage(read(table -> table.page(search, by, skipped, limit)).stream()
                .map(EndedJobs::shown)
                .toList());
    }

    /** Of the jobs that had ended by then, whatever states and outcome the search asks for. It goes through them all. */
    public EndedJobsPage.Counts counts(JobSearch search, Instant by) {
        List<EndedJobsTable.Count> counts = read(table -> table.counts(search, by));
        return new EndedJobsPage.Counts(
                counts.stream()
                        .filter(EndedJobsTable.Count::searchable)
                        .map(count -> new EndedJobsPage.Count(count.state(), count.outcome(), count.jobs()))
                        .toList(),
                counts.stream()
                        .filter(count -> !count.searchable())
                        .mapToLong(EndedJobsTable.Count::jobs)
                        .sum());
    }

    private <T> T read(Function<EndedJobsTable, T> query) {
        return database.read(sql -> {
            GroupTables tables = new GroupTables(sql, group);
            if (tables.row().filter(row -> row.settings != null).isEmpty()) {
                throw Denial.noGroup(group);
            }
            return query.apply(tables.endedJobs());
        });
    }

    private static EndedJobsPage.Job shown(JobRow row) {
        JobRecord job = JobRecord.of(row);
        List<String> nodes = row.keys() == null ? List.of() : row.keys().nodeNames();
        return new EndedJobsPage.Job(
                JobSummary.of(job.spec),
                job.stage,
                Objects.requireNonNull(job.outcome),
                Objects.requireNonNull(job.endedAt),
                nodes,
                row.keys() == null || nodes.isEmpty() ? List.of() : row.keys().deviceTypes(),
                job.decision == null ? null : job.decision.decision().reason(),
                LeftOut.ifNull(job.decision, GroupDecision::message));
    }
}

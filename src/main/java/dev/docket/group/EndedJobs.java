package dev.docket.group;

import dev.docket.api.EndedJobsPage;
import dev.docket.api.JobSummary;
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

/** A group's ended jobs, which are read from the database while the group goes on. */
public final class EndedJobs {
    private final Database database;
    private final String group;

    EndedJobs(Database database, String group) {
        this.database = database;
        this.group = group;
    }

    /** Of the jobs that had ended by then, the last to end first. Throws {@link Denial} and {@link Unavailable}. */
    public EndedJobsPage page(JobSearch search, Instant by, long skipped, int limit) {
        return database.read(sql -> {
            GroupTables tables = new GroupTables(sql, group);
            if (tables.row().filter(row -> row.settings != null).isEmpty()) {
                throw Denial.noGroup(group);
            }
            List<EndedJobsTable.Count> counts = tables.endedJobs().counts(search, by);
            List<EndedJobsPage.Count> found = counts.stream()
                    .filter(EndedJobsTable.Count::searchable)
                    .map(count -> new EndedJobsPage.Count(count.state(), count.outcome(), count.jobs()))
                    .toList();
            long wanted = found.stream()
                    .filter(count ->
                            (search.states().isEmpty() || search.states().contains(count.state()))
                                    && (search.outcome() == null || search.outcome() == count.outcome()))
                    .mapToLong(EndedJobsPage.Count::jobs)
                    .sum();
            // With the count at hand, the second search can stop at the last job that matches.
            int most = (int) Math.min(limit, wanted - Math.min(wanted, skipped));
            return new EndedJobsPage(
                    most == 0
                            ? List.of()
                            : tables.endedJobs().page(search, by, skipped, most).stream()
                                    .map(EndedJobs::shown)
                                    .toList(),
                    found,
                    counts.stream()
                            .filter(count -> !count.searchable())
                            .mapToLong(EndedJobsTable.Count::jobs)
                            .sum());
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
                job.decision == null ? null : job.decision.decision().reason());
    }
}

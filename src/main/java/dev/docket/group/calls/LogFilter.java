package dev.docket.group.calls;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.docket.api.DecisionBody;
import dev.docket.api.LogPage;
import dev.docket.api.PlacementBody;
import dev.docket.store.JobSearch;
import dev.docket.store.LogRow;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which entries of a log to list, and in which order. A part that is empty or null lets all pass.
 *
 * @param jobs its state is the one in which an entry leaves its job, and its node one on which the job starts, stops, has a place kept or loses it
 * @param since inclusive, whereas {@code until} is not
 * @param before a {@code seq} that is above those of all the entries
 */
public record LogFilter(
        JobSearch jobs,
        Set<String> actions,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable Long before,
        Order order) {
    public static final LogFilter NONE = of(JobSearch.ALL);

    /** Which end of the log comes first. */
    public enum Order {
        OLDEST,
        NEWEST;

        @JsonValue
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static LogFilter of(JobSearch jobs) {
        return new LogFilter(jobs, Set.of(), null, null, null, Order.OLDEST);
    }

    public static LogFilter ofJob(@Nullable String job) {
        return of(JobSearch.builder().job(job).build());
    }

    /** Whether it has to look at an entry's JSON, which the database cannot do. */
    boolean readsEntries() {
        return !actions.isEmpty() || since != null || until != null;
    }

    /** For a row that the database has let pass. */
    boolean matches(LogRow row, LogPage.Entry entry) {
        return (actions.isEmpty() || actions.contains(entry.decision().action()))
                && (since == null || !entry.time().isBefore(since))
                && (until == null || entry.time().isBefore(until))
                && (row.keys() != null || matchesWithoutKeys(entry.decision()));
    }

    /** An entry of format 1 tells only its job's id, and the nodes that it names. */
    private boolean matchesWithoutKeys(DecisionBody entry) {
        List<String> nodes = Stream.of(entry.placements(), entry.reserved())
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .map(PlacementBody::node)
                .toList();
        String part = Objects.requireNonNullElse(jobs.search(), "").toLowerCase(Locale.ROOT);
        return !jobs.needsTerms()
                && (jobs.node() == null || nodes.contains(jobs.node()))
                && Stream.concat(Stream.of(entry.job()), nodes.stream())
                        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(part));
    }
}

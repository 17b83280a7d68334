package dev.docket.group.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.docket.api.GroupJob;
import dev.docket.api.LogPage;
import dev.docket.store.PayloadTable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The payloads of a group's jobs. They stay in the database, so the group's memory, snapshot and history have none. */
public final class Payloads {
    /** A page of jobs or log entries ends once its payloads have so many characters. */
    private static final int MOST_IN_A_PAGE = 4 << 20;

    private static final int MOST_IN_A_QUERY = 100;

    /** Numbers are compared by all their digits. */
    private static final ObjectReader EXACT =
            new ObjectMapper().reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** A job at one entry of the log. */
    private record Wanted(String job, long seq) {}

    private final Group group;
    private final PayloadTable table;

    public Payloads(GroupTransaction transaction) {
        group = transaction.group();
        table = transaction.tables().payloads();
    }

    /** For a job that has just been added. */
    public void keep(JobRecord job, String payload) {
        job.payloadSeq = 0L;
        group.unsaved.payloads.put(
                job.id(), new PayloadTable.Row(job.id(), group.row.lastSeq, PayloadTable.JOB_IS_KEPT, payload));
    }

    public @Nullable String of(JobRecord job) {
        PayloadTable.Row unsaved = group.unsaved.payloads.get(job.id());
        if (unsaved != null) {
            return unsaved.payload();
        }
        return job.payloadSeq == null
                ? null
                : read(List.of(new Wanted(job.id(), PayloadTable.JOB_IS_KEPT))).get(0);
    }

    /** Whether the job has this payload. The order of keys makes no difference, as not every client keeps to one. */
    public boolean isOf(JobRecord job, @Nullable String payload) {
        String kept = of(job);
        try {
            return Objects.equals(kept, payload)
                    || (kept != null && payload != null && EXACT.readTree(kept).equals(EXACT.readTree(payload)));
        } catch (JsonProcessingException | NumberFormatException exponentOutOfRange) {
            return false;
        }
    }

    /** The jobs with their payloads, or as many of the first as a page has room for. */
    public List<GroupJob> intoJobs(List<GroupJob> jobs) {
        return into(jobs, job -> new Wanted(job.job().id(), PayloadTable.JOB_IS_KEPT), GroupJob::withPayload);
    }

    /** The same for entries of the log, of which only some carry one. */
    public List<LogPage.Entry> intoEntries(List<LogPage.Entry> entries) {
        return into(
                entries,
                entry -> entry.carriesPayload() ? new Wanted(entry.decision().job(), entry.seq()) : null,
                LogPage.Entry::withPayload);
    }

    private <T> List<T> into(List<T> items, Function<T, @Nullable Wanted> wanting, BiFunction<T, String, T> adding) {
        List<T> page = new ArrayList<>(items.size());
        long characters = 0;
        for (int from = 0; from < items.size() && characters < MOST_IN_A_PAGE; from += MOST_IN_A_QUERY) {
            List<T> some = items.subList(from, Math.min(items.size(), from + MOST_IN_A_QUERY));
            Iterator<@Nullable String> payloads = read(some.stream()
                            .map(wanting)
                            .filter(Objects::nonNull)
                            .toList())
                    .iterator();
            for (T item : some) {
                String payload = wanting.apply(item) == null ? null : payloads.next();
                page.add(payload == null ? item : adding.apply(item, payload));
                characters += payload == null ? 0 : payload.length();
            }
        }
        return page;
    }

    /** One for each, in order. */
    private List<@Nullable String> read(List<Wanted> wanted) {
        LongSummaryStatistics seqs = wanted.stream().mapToLong(Wanted::seq).summaryStatistics();
        List<PayloadTable.Row> rows = wanted.isEmpty()
                ? List.of()
                : table.read(wanted.stream().map(Wanted::job).distinct().toList(), seqs.getMin(), seqs.getMax());
        Map<String, List<PayloadTable.Row>> byJob = rows.stream().collect(Collectors.groupingBy(PayloadTable.Row::job));
        List<@Nullable String> payloads = new ArrayList<>();
        for (Wanted each : wanted) {
            payloads.add(byJob.getOrDefault(each.job(), List.of()).stream()
                    .filter(row -> row.afterSeq() < each.seq() && each.seq() <= row.lastSeq())
                    .map(PayloadTable.Row::payload)
                    .findFirst()
                    .orElse(null));
        }
        return payloads;
    }
}

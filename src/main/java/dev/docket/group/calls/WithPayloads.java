package dev.docket.group.calls;

import dev.docket.api.GroupJob;
import dev.docket.api.LogPage;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.JobRecord;
import dev.docket.group.state.Payloads;
import java.util.List;
import java.util.function.IntFunction;

/** Adds the payloads to what clients see. If those make a page too large, the page is read again with a lower limit. */
final class WithPayloads {
    private WithPayloads() {}

    static GroupJob job(GroupTransaction transaction, JobRecord job, List<String> warnings) {
        GroupJob shown = new GroupViews(transaction).job(job, warnings);
        String payload = new Payloads(transaction).of(job);
        return payload == null ? shown : shown.withPayload(payload);
    }

    static GroupJob.Page jobs(GroupTransaction transaction, int limit, IntFunction<GroupJob.Page> upTo) {
        GroupJob.Page page = upTo.apply(limit);
        List<GroupJob> jobs = new Payloads(transaction).intoJobs(page.jobs());
        return new GroupJob.Page(jobs, (jobs.size() < page.jobs().size() ? upTo.apply(jobs.size()) : page).next());
    }

    static GroupJob.QueuePage queue(GroupTransaction transaction, int limit, IntFunction<GroupJob.QueuePage> upTo) {
        GroupJob.QueuePage page = upTo.apply(limit);
        List<GroupJob> jobs = new Payloads(transaction).intoJobs(page.jobs());
        return new GroupJob.QueuePage(
                jobs, (jobs.size() < page.jobs().size() ? upTo.apply(jobs.size()) : page).next(), page.total());
    }

    static LogPage log(GroupTransaction transaction, int limit, IntFunction<LogPage> upTo) {
        LogPage page = upTo.apply(limit);
        List<LogPage.Entry> entries = new Payloads(transaction).intoEntries(page.decisions());
        return new LogPage(
                entries,
                (entries.size() < page.decisions().size() ? upTo.apply(entries.size()) : page).next(),
                page.last());
    }
}

package dev.docket.http.request;

import dev.docket.api.Doc;
import dev.docket.api.JobStage;
import dev.docket.api.LeftOut;
import dev.docket.model.DeviceType;
import dev.docket.model.JobOutcome;
import dev.docket.model.Kind;
import dev.docket.store.JobSearch;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parameters that choose jobs, in the log and among the ended jobs. */
public record JobSearchQuery(
        @Nullable String job,
        @Nullable String tenant,
        @Nullable String user,

        @Doc("A node on which the job starts, stops or has a place kept.") @Nullable String node,

        @Nullable Kind kind,

        @Doc("The type of the devices that the job takes or leaves, or else a type that it accepts.") @Nullable String deviceType,

        @Doc(value = "All of these, each `key` or `key=value`.", schema = "default: []")
        List<String> tag,

        @Doc(value = "Any of these, as the state in which the entry leaves its job.", schema = "default: []")
        Set<JobStage> state,

        @Doc("How the job ends with the entry.") @Nullable JobOutcome outcome,

        @Doc("A part of the job's id or of a node's name, in any letter case.") @Nullable String search) {
    private static final int MOST_TAGS = 32;

    public JobSearch read(Audience audience) {
        if (tag.size() > MOST_TAGS) {
            throw Query.bad("tag may be given at most " + MOST_TAGS + " times");
        }
        return new JobSearch(
                job,
                audience.tenantFilter(tenant),
                user,
                node,
                kind,
                LeftOut.ifNull(deviceType, DeviceType::new),
                tag,
                state,
                outcome,
                search);
    }
}

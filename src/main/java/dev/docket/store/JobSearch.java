package dev.docket.store;

import dev.docket.api.JobStage;
import dev.docket.model.DeviceType;
import dev.docket.model.JobOutcome;
import dev.docket.model.Kind;
import dev.docket.model.Printable;
import dev.docket.model.Text;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs' rows to read, of the log or of the ended jobs. A part that is empty or null lets all pass.
 *
 * @param tags each a key, or {@code key=value}; a job must have all
 * @param search a part of the job's id or of a node's name, in any letter case
 */
@RecordBuilder
public record JobSearch(
        @Nullable String job,
        @Nullable String tenant,
        @Nullable String user,
        @Nullable String node,
        @Nullable Kind kind,
        @Nullable DeviceType deviceType,
        List<String> tags,
        Set<JobStage> states,
        @Nullable JobOutcome outcome,
        @Nullable String search) {
    public static final JobSearch ALL = builder().build();

    public static JobSearchBuilder builder() {
        return JobSearchBuilder.builder().tags(List.of()).states(Set.of());
    }

    public JobSearchBuilder toBuilder() {
        return JobSearchBuilder.builder(this);
    }

    /** Whether it asks for something, other than a node, that only {@link SearchKeys} tell. */
    public boolean needsTerms() {
        return user != null
                || kind != null
                || deviceType != null
                || !tags.isEmpty()
                || !states.isEmpty()
                || outcome != null;
    }

    /** The conditions that every row can be tested by. {@code id} names the column of the job's id. */
    Where byColumns(String id) {
        Where where = new Where();
        // PostgreSQL's text holds no NUL, and a search for it would fail.
        if (Stream.of(job, tenant).anyMatch(name -> name != null && name.indexOf(0) >= 0)) {
            return where.and("1 = 0");
        }
        return where.andEqual(id, job).andEqual("tenant", tenant);
    }

    /** The conditions that go by {@link SearchKeys}. Of a row without them, only a part of the id can be found. */
    Where byKeys(String id) {
        Where where = new Where();
        if (node != null) {
            where.and("POSITION(? IN nodes) > 0", SearchKeys.node(node) + "\n");
        }
        if (search != null) {
            String part = Printable.of(search);
            where.and(
                    "(POSITION(LOWER(?) IN LOWER(" + id + ")) > 0 OR POSITION(LOWER(?) IN LOWER(nodes)) > 0)",
                    part,
                    part);
        }
        anyTerm(where, Stream.ofNullable(user).map(name -> SearchKeys.term("user", name)));
        anyTerm(where, Stream.ofNullable(kind).map(its -> SearchKeys.term("kind", its.word())));
        anyTerm(where, Stream.ofNullable(outcome).map(its -> SearchKeys.term("outcome", its.word())));
        anyTerm(where, states.stream().map(state -> SearchKeys.term("state", state.word())));
        anyTerm(
                where,
                Stream.ofNullable(deviceType)
                        .flatMap(type -> Stream.of(SearchKeys.term("type", type.key()), SearchKeys.ANY_TYPE)));
        for (String tag : tags) {
            String[] parts = tag.split("=", 2);
            where.and(
                    "POSITION(? IN terms) > 0",
                    SearchKeys.tagKey(parts[0]) + (parts.length == 1 ? "" : Printable.of(Text.fold(parts[1])) + "\n"));
        }
        return where;
    }

    private static void anyTerm(Where where, Stream<String> terms) {
        Object[] lines = terms.map(term -> term + "\n").toArray();
        if (lines.length > 0) {
            where.and(
                    "(" + String.join(" OR ", Collections.nCopies(lines.length, "POSITION(? IN terms) > 0")) + ")",
                    lines);
        }
    }
}

package dev.docket.format;

import dev.docket.document.Field;
import dev.docket.document.Input;
import dev.docket.model.JobSpec;
import dev.docket.model.Printable;
import dev.docket.model.PriorityScale;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.RandomStringUtils;

/** Reads what is submitted to a group: one job, or a list of them. Every method throws {@link BadInput}. */
public final class JobLists {
    private static final int MOST_JOBS = 10_000;

    /** Without the characters that look alike. */
    private static final String ID_CHARACTERS = "0123456789abcdefghjkmnpqrstvwxyz";

    private static final int ID_LENGTH = 12;

    /** The jobs in the order of the body. There is at least one. */
    public record Sent(List<GroupBodies.Submission> jobs, boolean isList) {
        /** As if every job had {@code onHold: true}. */
        public Sent onHold() {
            List<GroupBodies.Submission> held = jobs.stream()
                    .map(sent -> sent.job().onHold()
                            ? sent
                            : new GroupBodies.Submission(
                                    sent.job().toBuilder()
                                            .hold(JobSpec.Hold.USER)
                                            .build(),
                                    sent.warnings(),
                                    sent.place()))
                    .toList();
            return new Sent(held, isList);
        }

        public List<String> ids() {
            return jobs.stream().map(sent -> sent.job().id()).toList();
        }
    }

    private JobLists() {}

    /** A job without an id gets the one at its place in {@code earlierIds}, or else a new one. */
    public static Sent read(Input body, GroupBodies.Context group, List<String> earlierIds) {
        return GroupBodies.read(body, root -> {
            boolean isList = root.isList() || !root.peek("jobs").isAbsent();
            List<Field> jobs = isList
                    ? items(
                            root.isList()
                                    ? root
                                    : root.fields(GroupBodies.JOB_LIST).get("jobs"))
                    : List.of(root);
            return new Sent(read(jobs, isList, group.policy().scale(), group, earlierIds), isList);
        });
    }

    static GroupBodies.Submission one(Field job, PriorityScale scale, GroupBodies.Context group) {
        return read(List.of(job), false, scale, group, List.of()).get(0);
    }

    private static List<Field> items(Field list) {
        list.limit(list.size(), MOST_JOBS, "jobs in a list");
        if (list.size() == 0) {
            list.error("has no jobs");
        }
        return list.withoutGaps().items();
    }

    private static List<GroupBodies.Submission> read(
            List<Field> fields,
            boolean isList,
            PriorityScale scale,
            GroupBodies.Context group,
            List<String> earlierIds) {
        JobReader reader = GroupBodies.reader(scale, group.nodes());
        List<GroupBodies.Submission> jobs = new ArrayList<>();
        Map<String, List<Field>> awaited = new LinkedHashMap<>();
        for (Field field : fields) {
            int place = jobs.size();
            JobSpec job = reader.read(field, () -> place < earlierIds.size() ? earlierIds.get(place) : newId());
            awaited.put(job.id(), List.copyOf(reader.awaited));
            reader.awaited.clear();
            GroupBodies.faultOfName(job.id())
                    .ifPresent(fault -> field.peek("id").error(fault));
            Optional.ofNullable(job.tenant())
                    .flatMap(GroupBodies::faultOfName)
                    .ifPresent(fault -> field.peek("tenant").error(fault));
            jobs.add(new GroupBodies.Submission(
                    job, field.findings().takeWarnings(), isList ? "jobs[" + place + "] on line " + field.line() : ""));
        }
        Map<String, Boolean> known = new HashMap<>();
        Predicate<String> isKnown =
                id -> id.isEmpty() || awaited.containsKey(id) || known.computeIfAbsent(id, group.hasJob()::test);
        awaited.forEach((id, others) -> others.stream()
                // A repeat stays a repeat after the jobs that it came after have been dropped.
                .filter(other -> !isKnown.test(other.text("")) && !known.computeIfAbsent(id, group.hasJob()::test))
                .forEach(other -> other.error(() -> "unknown job " + Printable.quoted(other.text(""))
                        + "; submit it first, since the group does not have it or no longer keeps it")));
        return jobs;
    }

    /** It is random, since a client that counts its own jobs could come to an id that the server has counted to. */
    private static String newId() {
        return "job-" + RandomStringUtils.secure().next(ID_LENGTH, ID_CHARACTERS);
    }
}

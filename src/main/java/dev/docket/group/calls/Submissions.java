package dev.docket.group.calls;

import dev.docket.api.JobStage;
import dev.docket.format.GroupBodies;
import dev.docket.group.state.Denial;
import dev.docket.group.state.Group;
import dev.docket.group.state.GroupLimits;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.JobRecord;
import dev.docket.group.state.JobTransitions;
import dev.docket.group.state.Payloads;
import dev.docket.group.state.StoredForm;
import dev.docket.model.Grant;
import dev.docket.model.JobSpec;
import dev.docket.model.Printable;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes jobs into a group. */
final class Submissions {
    /** The job under the id that was sent, and whether it is new. */
    record Taken(JobRecord job, boolean created) {}

    /** A new job that has passed its own checks. {@code submitted} is the JSON that repeats are compared with. */
    private record Arrival(GroupBodies.Submission sent, String submitted, JobSpec withoutDefaults, JobSpec spec) {}

    private Submissions() {}

    /** A job is kept even if the rules reject it. */
    static List<Taken> submit(GroupTransaction transaction, Grant caller, List<GroupBodies.Submission> sent) {
        return submit(transaction, caller, sent, null);
    }

    /** Takes all the jobs or none. Those that the group has already, as they were sent, count as repeats. */
    static List<Taken> submit(
            GroupTransaction transaction,
            Grant caller,
            List<GroupBodies.Submission> sent,
            @Nullable Rejections rejections) {
        Map<String, Taken> taken = new HashMap<>();
        List<Arrival> arrivals = new ArrayList<>();
        for (GroupBodies.Submission item : sent) {
            checkAt(item.place(), () -> {
                JobSpec job = asCompared(caller, item.job());
                JobRecord known = transaction.findJob(job.id()).orElse(null);
                if (known == null) {
                    arrivals.add(arrival(transaction, caller, job, item));
                } else if (isRepeat(transaction, caller, known, item.job())) {
                    taken.put(job.id(), new Taken(known, false));
                } else {
                    throw new Denial(
                            Denial.Cause.CONFLICT,
                            "Another job was submitted as %s, and is %s. Choose a new id."
                                    .formatted(Printable.quoted(job.id()), known.stage.word()));
                }
            });
        }
        if (!arrivals.isEmpty()) {
            checkTogether(transaction, caller, arrivals, rejections);
        }
        for (Arrival job : arrivals) {
            JobRecord record = recordOf(transaction, job.spec(), job.submitted());
            transaction.add(record, job.withoutDefaults());
            Optional.ofNullable(job.sent().job().payload())
                    .ifPresent(payload -> new Payloads(transaction).keep(record, payload));
            taken.put(record.id(), new Taken(record, true));
        }
        return sent.stream()
                .map(item -> Objects.requireNonNull(taken.get(item.job().id())))
                .toList();
    }

    static boolean isRepeat(GroupTransaction transaction, Grant caller, JobRecord known, JobSpec sent) {
        return StoredForm.JOB.read(known.submitted).equals(asCompared(caller, sent))
                && new Payloads(transaction).isOf(known, sent.payload());
    }

    /** For jobs that join the group's unended ones. {@code characters} is their size as they were sent. */
    static void requireRoom(Group group, List<JobSpec> jobs, long characters) {
        GroupLimits.requireRoom((long) group.jobs.size() + jobs.size(), GroupLimits.JOBS, "unended jobs in a group");
        GroupLimits.requireRoom(
                group.replicas() + jobs.stream().mapToLong(JobSpec::replicas).sum(),
                GroupLimits.REPLICAS,
                "replicas in a group");
        GroupLimits.requireRoomFor(characters, group);
    }

    private static JobSpec asCompared(Grant caller, JobSpec sent) {
        return Permissions.asSubmittedBy(caller, sent.toBuilder().payload(null).build());
    }

    private static Arrival arrival(
            GroupTransaction transaction, Grant caller, JobSpec job, GroupBodies.Submission sent) {
        Permissions.requireNothingTrusted(caller, transaction.group().policy(), job);
        String submitted = StoredForm.JOB.writeChecked(job);
        JobSpec completed = completed(caller, job, transaction.now());
        JobSpec spec = withDefaults(transaction, completed);
        if (spec.running() != null) {
            Imports.requireExactPlaces(transaction, spec);
        }
        return new Arrival(sent, submitted, completed, spec);
    }

    private static void checkTogether(
            GroupTransaction transaction, Grant caller, List<Arrival> arrivals, @Nullable Rejections rejections) {
        List<JobSpec> jobs = arrivals.stream().map(Arrival::spec).toList();
        requireRoom(
                transaction.group(),
                jobs,
                arrivals.stream().mapToLong(job -> job.submitted().length()).sum());
        Consumer<JobSpec> priorityCheck = Permissions.priorityCheck(caller, transaction, jobs);
        arrivals.forEach(job -> checkAt(job.sent().place(), () -> priorityCheck.accept(job.spec())));
        List<JobSpec> running =
                jobs.stream().filter(job -> job.running() != null).toList();
        if (!running.isEmpty()) {
            Imports.requireFreeRoom(transaction, running);
        }
        if (rejections != null) {
            rejections.refuseIfForeseen(transaction, jobs);
        }
    }

    private static void checkAt(String place, Runnable check) {
        try {
            check.run();
        } catch (Denial denial) {
            throw denial.at(place);
        }
    }

    /** What a submitter should know of a job that has been taken. */
    static List<String> warnings(Grant caller, GroupBodies.Submission sent) {
        List<String> warnings = new ArrayList<>(sent.warnings());
        String named = sent.job().user();
        if (named != null && !named.equals(Permissions.userOf(caller, sent.job()))) {
            warnings.add("user: " + Printable.quoted(named) + " is ignored, since the token decides who submits a job");
        }
        return warnings;
    }

    /** The defaults are stored with the job, so that it keeps them when the rules change. */
    static JobSpec withDefaults(GroupTransaction transaction, JobSpec job) {
        JobSpec filled =
                transaction.scheduler().withDefaults(job, transaction.group().policy(), transaction.now());
        if (!filled.equals(job)) {
            Optional.ofNullable(filled.tenant())
                    .flatMap(GroupBodies::faultOfName)
                    .ifPresent(fault -> {
                        throw new Denial(
                                Denial.Cause.UNDECIDABLE, "The tenant that the rules give this job " + fault + ".");
                    });
            StoredForm.JOB.writeChecked(filled);
        }
        return filled;
    }

    /** The group as it would be with the job and the policy of a dry run. */
    static Snapshot snapshotWith(GroupTransaction transaction, Grant caller, GroupBodies.DryRun change) {
        GroupChanges.requireSameMeaning(transaction.group(), change.policy());
        Snapshot now = transaction.snapshot();
        List<JobSpec> jobs = new ArrayList<>(now.jobs());
        JobSpec job = change.job();
        if (job != null && transaction.group().needs(job.id())) {
            throw new Denial(
                    Denial.Cause.CONFLICT,
                    "The group has a job " + Printable.quoted(job.id()) + " already. Choose another id.");
        } else if (job != null) {
            JobSpec sent = completed(caller, Permissions.withTenantOf(caller, job), transaction.now());
            jobs.add(transaction.scheduler().withDefaults(sent, change.policy(), transaction.now()));
        }
        return new Snapshot(
                now.now(),
                change.policy(),
                now.nodes(),
                jobs,
                transaction.pastOf(jobs).withDefaultsGiven(),
                change.warnings());
    }

    /** With its user, the times that it left out, and the run that it is at. */
    private static JobSpec completed(Grant caller, JobSpec job, Instant now) {
        Instant submittedAt = or(job.submittedAt(), now);
        JobSpec.Running running = job.running();
        return JobRecord.withRunsAtLeast(job, running == null ? 0 : 1).toBuilder()
                .payload(null)
                .user(Permissions.userOf(caller, job))
                .submittedAt(submittedAt)
                .queuedAt(or(job.queuedAt(), submittedAt))
                .running(
                        running == null
                                ? null
                                : new JobSpec.Running(
                                        or(running.since(), submittedAt),
                                        running.placements(),
                                        running.stoppingFor(),
                                        running.stoppingTo()))
                .build();
    }

    private static Instant or(Instant given, Instant otherwise) {
        return given.equals(GroupBodies.NO_TIME) ? otherwise : given;
    }

    private static JobRecord recordOf(GroupTransaction transaction, JobSpec spec, String submitted) {
        Group group = transaction.group();
        JobRecord job = new JobRecord(spec, submitted, ++group.row.lastPosition);
        JobSpec.Running running = spec.running();
        if (running != null) {

            job.stage = running.stoppingFor() == null ? JobStage.RUNNING : JobStage.STOPPING;
            job.stopBy = running.anyStopping() ? new JobTransitions(transaction).endOfGrace() : null;
        }

        return job;
    }
}

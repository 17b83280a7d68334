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
import dev.docket.model.NodeSpec;
import dev.docket.model.Overview;
import dev.docket.model.Placement;
import dev.docket.model.Printable;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes jobs into a group. */
final class Submissions {
    /** The job under the id that was sent, and whether it is new. */
    record Taken(JobRecord job, boolean created) {}

    private Submissions() {}

    static Taken submit(GroupTransaction transaction, Grant caller, JobSpec sent) {
        Group group = transaction.group();

        JobSpec job =
                Permissions.asSubmittedBy(caller, sent.toBuilder().payload(null).build());
        Payloads payloads = new Payloads(transaction);
        JobRecord known = transaction.findJob(job.id()).orElse(null);
        if (known != null) {
            if (!StoredForm.JOB.read(known.submitted).equals(job) || !payloads.isOf(known, sent.payload())) {
                throw new Denial(
                        Denial.Cause.CONFLICT,
                        "Another job was submitted as %s, and is %s. Choose a new id."
                                .formatted(Printable.quoted(job.id()), known.stage.word()));
            }
            return new Taken(known, false);
        }
        Permissions.requireNothingTrusted(caller, group.policy(), job);
        String submitted = StoredForm.JOB.writeChecked(job);
        GroupLimits.requireRoom(group.jobs.size() + 1L, GroupLimits.JOBS, "unended jobs in a group");
        GroupLimits.requireRoom(group.replicas() + job.replicas(), GroupLimits.REPLICAS, "replicas in a group");
        GroupLimits.requireRoomFor(submitted, group);
        JobSpec completed = completed(caller, job, transaction.now());
        JobSpec spec = withDefaults(transaction, completed);
        Permissions.requirePriority(caller, transaction, spec);
        if (spec.running() != null) {
            requireFreeRoom(transaction, spec);
        }
        JobRecord record = recordOf(transaction, spec, submitted);
        transaction.add(record, completed);
        if (sent.payload() != null) {
            payloads.keep(record, sent.payload());
        }
        return new Taken(record, true);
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

    /** For a job that runs already. Only the jobs that share a node with it need be entered in the books to tell. */
    private static void requireFreeRoom(GroupTransaction transaction, JobSpec job) {
        Group group = transaction.group();
        List<Placement> placements = Objects.requireNonNull(job.running()).placements();
        for (Placement at : placements) {
            if (at.devices().size() != job.roleOf(at).resources().deviceCount()) {
                throw new Denial(
                        Denial.Cause.MALFORMED,
                        "running.placements must list the devices that it is on at " + at.node() + ".");
            }
        }
        if (placements.stream()
                .anyMatch(at -> at.slot() == null && job.roleOf(at).resources().virtual() != null)) {
            requireSlots(transaction, job);
        }
        List<JobSpec> neighbours = placements.stream()
                .flatMap(at -> group.jobsOn(at.node()).stream())
                .distinct()
                .filter(other -> other.spec.running() != null)
                .map(other -> other.spec)
                .toList();
        List<String> faults = new ArrayList<>(overbooking(
                transaction, Stream.concat(neighbours.stream(), Stream.of(job)).toList()));
        faults.removeAll(overbooking(transaction, neighbours));
        if (!faults.isEmpty()) {
            throw new Denial(Denial.Cause.CONFLICT, "It cannot be running there: " + faults.get(0) + ".");
        }
    }

    /** A slot that is assumed would shift as the device's other jobs come and go. */
    private static void requireSlots(GroupTransaction transaction, JobSpec job) {
        for (Overview.Node node : transaction
                .scheduler()
                .overview(alone(transaction, List.of(job)))
                .nodes()) {
            long stated = Objects.requireNonNull(job.running()).placements().stream()
                    .filter(at -> at.node().equals(node.spec().name()) && at.slot() != null)
                    .count();
            if (node.replicas().stream()
                            .filter(replica -> replica.slot() != null)
                            .count()
                    > stated) {
                throw new Denial(
                        Denial.Cause.MALFORMED,
                        "running.placements must give the slot that it is on at "
                                + node.spec().name() + ".");
            }
        }
    }

    private static List<String> overbooking(GroupTransaction transaction, List<JobSpec> running) {
        return transaction.scheduler().overbooking(alone(transaction, running));
    }

    /** With just these jobs and their nodes. */
    private static Snapshot alone(GroupTransaction transaction, List<JobSpec> running) {
        List<NodeSpec> nodes = running.stream()
                .flatMap(job -> Objects.requireNonNull(job.running()).placements().stream())
                .map(Placement::node)
                .distinct()
                .map(transaction::node)
                .toList();
        return new Snapshot(
                transaction.now(),
                transaction.group().policy(),
                nodes,
                running,
                transaction.pastOf(running),
                List.of());
    }
}

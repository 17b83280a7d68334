package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.docket.model.History;
import dev.docket.model.JobSpec;
import dev.docket.model.Kind;
import dev.docket.model.Taint.Effect;
import dev.docket.model.Toleration;
import dev.docket.model.Topology;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Doc("A job, waiting or running.")
@RecordBuilder
public record JobBody(
        @Doc(
                value = "Unique among the jobs. A snapshot needs it; a group makes one if it is left out.",
                madeByTheServer = true)
        String id,

        @Doc(value = "Decides whom the job may evict, and who may evict it.", schema = "default: task")
        Kind kind,

        @Doc("The team that owns the job.") @Nullable String tenant,
        @Doc("Who submitted the job.") @Nullable String user,

        @Doc("Matched by the policy's TaskRules, in any letter case.") @Nullable Map<String, String> tags,

        @Doc(
                value = "P0 (highest) to P9 under a TI-ONE policy, 1 to 9 (highest) under PAI.",
                schema = Doc.PRIORITY + ", examples: [3, P3]")
        @Nullable Integer priority,

        @Doc("Default: now.") @Nullable Instant submittedAt,

        @Doc("When the job last joined the queue. Default: submittedAt.") @Nullable Instant queuedAt,

        @JsonUnwrapped @Nullable Size size,

        @Doc("The unlike parts of a job, in place of replicas and resources.") @Nullable List<Role> roles,

        @Doc(value = "No two replicas on one node.", schema = "default: false") @Nullable Boolean onePerNode,

        @Doc(value = "False means never a victim.", schema = "default: true") @Nullable Boolean preemptible,

        @Doc("Labels that a node must have.") @Nullable Map<String, String> nodeSelector,

        @Doc(value = "The taints that the job accepts, as in Kubernetes.", name = "Tolerations") @Nullable List<TolerationBody> tolerations,

        @JsonUnwrapped Network network,

        @JsonUnwrapped ConstraintsBody constraints,

        @Doc(value = "Whether the replicas of one role may run on different device types.", schema = "default: false")
        @Nullable Boolean mixTypes,

        @Doc(value = "Whether elastic roles keep the ratio of their replicas.", schema = "default: false") @Nullable Boolean proportional,

        @Doc(value = "How long the job runs at most, as in 2h. Backfill plans by it.", schema = Doc.AMOUNT) @Nullable Duration timeLimit,

        @Doc(value = "The jobs that must end first. An id by itself waits for success.", orText = true) @Nullable List<After> after,

        @Doc(
                value = "True keeps the job from starting until it is released. A running job runs on.",
                schema = "default: false")
        @Nullable Boolean onHold,

        @Doc(
                value = "True is a hold that only an admin may set or release. It implies onHold.",
                schema = "default: false")
        @Nullable Boolean adminHold,

        @Doc("Whether the job may be restarted elsewhere to make room. Default: false.") @Nullable Boolean movable,

        @Doc(
                value =
                        "True keeps the rules from stopping, requeueing or moving the running job. In a group only an admin may set it.",
                schema = "default: false")
        @Nullable Boolean pinned,

        @Doc(value = "How often the job saves its work, counted from running.since.", schema = Doc.AMOUNT) @Nullable Duration checkpointEvery,

        @Nullable PastRuns history,

        @Doc(
                "The client's own value, of at most 64 KiB, such as a command. Docket never reads it. A group shows it with the job and in `start` and `grow` entries, and leaves it out of snapshots.")
        @Nullable Object payload,

        @Nullable Running running,

        @Doc("The place that is kept for a waiting job while its victims stop, or for a job that is being moved.")
        @Nullable List<PlacementBody> reserved) {

    /** The replicas of a role, or of a job without roles. Generated clients would send a stated default beside roles too. */
    public record Size(
            @Doc(
                    value = "All start together or none does, unless minReplicas is less. Default: 1.",
                    schema = "minimum: 1")
            @Nullable Integer replicas,

            @Doc(value = "The fewest replicas that can run. Default: replicas.", schema = "minimum: 1") @Nullable Integer minReplicas,

            @Nullable ResourcesBody resources) {
        static Size of(JobSpec.Role role) {
            return new Size(
                    role.replicas(),
                    LeftOut.ifEqual(role.minReplicas(), role.replicas()),
                    ResourcesBody.of(role.resources()));
        }
    }

    /** What a job or a role asks of the network. One label to keep within is written by itself, so its type is left open for clients. */
    public record Network(
            @Doc("A node label, such as rack, or a list of them. All the nodes of a segment share one value of each.")
            @Nullable Object keepWithin,

            @Doc(
                    value =
                            "Node labels, tightest first. The nodes share one value of the first label that has the room.",
                    orText = true)
            @Nullable List<String> preferWithin,

            @Doc(
                    value = "Splits the replicas into segments of so many. Default: all are one segment.",
                    schema = "minimum: 1")
            @Nullable Integer segmentSize) {
        static Network of(Topology topology) {
            return new Network(
                    topology.keepWithin().size() > 1 ? topology.keepWithin() : topology.firstKeepWithin(),
                    LeftOut.ifEqual(topology.preferWithin(), List.of()),
                    topology.segmentSize());
        }
    }

    public record Role(
            @Doc("Unique within the job.") String name,
            @JsonUnwrapped Size size,
            @Doc("Added to the job's.") @Nullable Map<String, String> nodeSelector,

            @Doc(value = "Added to the job's.", name = "Tolerations") @Nullable List<TolerationBody> tolerations,

            @JsonUnwrapped Network network,

            @JsonUnwrapped ConstraintsBody constraints,

            @Doc("What constraints see of this role's replicas, in place of the job's tags.") @Nullable Map<String, String> tags) {
        static Role of(JobSpec.Role role) {
            return new Role(
                    Objects.requireNonNull(role.name()),
                    Size.of(role),
                    LeftOut.ifEqual(role.nodeSelector(), Map.of()),
                    LeftOut.ifEmpty(role.tolerations(), TolerationBody::of),
                    Network.of(role.topology()),
                    ConstraintsBody.of(role.constraints()),
                    role.constraints().tags());
        }
    }

    @Doc("Where a job runs. Left out while the job waits.")
    public record Running(
            @Doc("Default: submittedAt.") @Nullable Instant since,
            @Doc("One entry for each replica.") List<PlacementBody> placements,

            @Doc("The job that has evicted this one. Its room stays in use until it has stopped.") @Nullable String stoppingFor,

            @Doc("For a job that is stopping with no preemptor: whether it then ends, or is queued again.")
            JobSpec.@Nullable Fate stoppingTo) {
        static Running of(JobSpec.Running running) {
            return new Running(
                    running.since(),
                    running.placements().stream().map(PlacementBody::of).toList(),
                    running.stoppingTo() == null ? running.stoppingFor() : null,
                    running.stoppingTo());
        }
    }

    @Doc("A job that must end first.")
    public record After(
            @Doc("Its id.") String job,

            @Doc(value = "How it must end.", schema = "enum: [succeeded, failed, any], default: succeeded")
            String outcome,

            @Doc(value = "True if that job may not have been submitted yet.", schema = "default: false") @Nullable Boolean external) {
        static After of(JobSpec.Dependency wanted) {
            return new After(wanted.job(), wanted.outcomeWord(), LeftOut.ifEqual(wanted.external(), false));
        }
    }

    @Doc(value = "What has happened to the job so far. Groups and replays keep this themselves.", name = "JobHistory")
    public record PastRuns(
            @Doc(value = "How often it has started.", schema = "minimum: 0, default: 0")
            int runs,

            @Doc(value = "How often it has been evicted or moved.", schema = "minimum: 0, default: 0")
            int evictions,

            @Doc("The nodes that it ran on before it last went back to the queue.") @Nullable List<String> lastNodes) {
        static @Nullable PastRuns of(History history) {
            return history.equals(History.NONE)
                    ? null
                    : new PastRuns(
                            history.runs(), history.evictions(), LeftOut.ifEqual(history.lastNodes(), List.of()));
        }
    }

    @Doc(name = "Toleration")
    public record TolerationBody(
            @Doc("The taint's key. Required unless the operator is Exists.") @Nullable String key,

            @Doc(value = "Exists tolerates any value.", schema = "enum: [Equal, Exists], default: Equal")
            String operator,

            @Doc("The taint's value, under Equal.") @Nullable String value,

            @Doc("Default: every effect.") @Nullable Effect effect,
            @Doc("Accepted and ignored.") @Nullable Object tolerationSeconds) {
        static TolerationBody of(Toleration toleration) {
            String operator = toleration.value() == null ? "Exists" : "Equal";
            return new TolerationBody(
                    LeftOut.ifEqual(toleration.key(), ""), operator, toleration.value(), toleration.effect(), null);
        }
    }

    public static JobBody of(JobSpec job) {
        boolean hasRoles = job.roles().get(0).name() != null;
        return new JobBody(
                job.id(),
                job.kind(),
                job.tenant(),
                job.user(),
                LeftOut.ifEqual(job.tags(), Map.of()),
                job.priority(),
                job.submittedAt(),
                job.queuedAt(),
                hasRoles ? null : Size.of(job.roles().get(0)),
                hasRoles ? job.roles().stream().map(Role::of).toList() : null,
                LeftOut.ifEqual(job.onePerNode(), false),
                LeftOut.ifEqual(job.preemptible(), true),
                LeftOut.ifEqual(job.nodeSelector(), Map.of()),
                LeftOut.ifEmpty(job.tolerations(), TolerationBody::of),
                Network.of(job.topology()),
                ConstraintsBody.of(job.constraints()),
                LeftOut.ifEqual(job.mixTypes(), false),
                LeftOut.ifEqual(job.proportional(), false),
                job.timeLimit(),
                LeftOut.ifEmpty(job.after(), After::of),
                LeftOut.ifEqual(job.onHold(), false),
                LeftOut.ifEqual(job.hold() == JobSpec.Hold.ADMIN, false),
                job.movable(),
                LeftOut.ifEqual(job.pinned(), false),
                job.checkpointEvery(),
                PastRuns.of(job.history()),
                LeftOut.ifNull(job.payload(), RawValue::new),
                LeftOut.ifNull(job.running(), Running::of),
                LeftOut.ifEmpty(job.reserved(), PlacementBody::of));
    }
}

package dev.docket.format;

import dev.docket.api.JobBody;
import dev.docket.document.Choice;
import dev.docket.document.Durations;
import dev.docket.document.Field;
import dev.docket.document.Fields;
import dev.docket.document.Keys;
import dev.docket.document.Limits;
import dev.docket.document.Numbers;
import dev.docket.document.TimeReader;
import dev.docket.document.UniqueNames;
import dev.docket.document.ValueJson;
import dev.docket.model.History;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.JobSpec.Role;
import dev.docket.model.Kind;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.PriorityScale;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the jobs of one snapshot. */
final class JobReader {
    private static final String RESOURCE_KEYS = String.join("|", ResourcesReader.RESOURCES.names());
    private static final String UNDER_RESOURCES = "it goes under resources";
    private static final String AS_DEVICES = "ask for devices under resources, as in resources: {devices: 1}";
    static final Keys JOB = Keys.of(JobBody.class)
            .advising("minAvailable", "here that is minReplicas")
            .advising("podAffinity", "here that is affinity")
            .advising("podAntiAffinity", "here that is antiAffinity")
            .advising("topologySpread.*", "here that is spread")
            .advising("hostPorts?", "here that is ports")
            .advising("name", "a job's name is its id")
            .advising("hold|held|suspend(ed)?", "here that is onHold")
            .advising("command|cmd|args|script|image|env", "what an executor needs to run the job goes under payload")
            .advising("depend.*|needs", "the jobs that must end first go under after")
            .advising("checkpoint(Interval|Period)?", "here that is checkpointEvery")
            .advising(RESOURCE_KEYS, UNDER_RESOURCES)
            .advising(ResourcesReader.DEVICE_WORDS, AS_DEVICES);
    private static final Keys ROLE = Keys.of(JobBody.Role.class)
            .advising(RESOURCE_KEYS, UNDER_RESOURCES)
            .advising(ResourcesReader.DEVICE_WORDS, AS_DEVICES);
    private static final Keys RUNNING = Keys.of(JobBody.Running.class)
            .advising(
                    "nodes?|devices|role|group",
                    "it goes under placements, as in placements: [{node: n1, devices: [0]}]");
    private static final Keys AFTER = Keys.of(JobBody.After.class).advising("id|name", "here that is job");
    private static final Keys HISTORY = Keys.of(JobBody.PastRuns.class);
    private static final Choice<Kind> KIND = Choice.of(Kind.values(), Kind::word);
    private static final Choice<JobSpec.Fate> FATE = Choice.of(JobSpec.Fate.values(), JobSpec.Fate::word);
    private static final Choice<Optional<JobOutcome>> WANTED = new Choice<Optional<JobOutcome>>()
            .or(Optional.of(JobOutcome.SUCCEEDED), "succeeded")
            .or(Optional.of(JobOutcome.FAILED), "failed")
            .or(Optional.empty(), JobSpec.Dependency.ANY);

    final UniqueNames ids = new UniqueNames("job id");

    /** Every id under an {@code after} so far that must be known. */
    final List<Field> awaited = new ArrayList<>();

    private final Instant now;
    private final PriorityScale scale;
    private final TimeReader times;
    private final ResourcesReader resources;
    private final @Nullable Map<String, NodeSpec> nodes;

    private long replicasInAll;

    /** Without {@code nodes}, placements are not checked against nodes. */
    JobReader(
            Instant now,
            PriorityScale scale,
            TimeReader times,
            ResourcesReader resources,
            @Nullable Map<String, NodeSpec> nodes) {
        this.now = now;
        this.scale = scale;
        this.times = times;
        this.resources = resources;
        this.nodes = nodes;
    }

    JobSpec read(Field field) {
        return read(field, null);
    }

    /** {@code madeId} is for a job that leaves its id out. Without it, the id is required. */
    JobSpec read(Field field, @Nullable Supplier<String> madeId) {
        Fields job = field.fields(JOB);
        int errorsBefore = field.findings().errorCount();
        List<Role> roles = roles(job);
        List<Role> soundRoles = field.findings().errorCount() == errorsBefore ? roles : List.of();
        countReplicas(field, roles);
        Instant submittedAt = times.read(job.get("submittedAt"), now);
        // A blank id is a mistake, such as a variable that was not set.
        boolean leavesIdOut = job.get("id").isAbsent() && !job.get("id").isText();
        String id = madeId != null && leavesIdOut ? madeId.get() : ids.read(job.get("id"));
        JobSpec.Running running = running(job.get("running"), id, submittedAt, soundRoles);
        return JobSpec.builder(id, submittedAt)
                .kind(job.get("kind").as(KIND, Kind.TASK))
                .tenant(job.get("tenant").text())
                .user(job.get("user").text())
                .tags(Labels.folded(job.get("tags")))
                .priority(priority(job.get("priority")))
                .queuedAt(times.read(job.get("queuedAt"), submittedAt))
                .roles(roles)
                .onePerNode(job.get("onePerNode").as(Numbers.SWITCH, false))
                .preemptible(job.get("preemptible").as(Numbers.SWITCH, true))
                .nodeSelector(Labels.exact(job.get("nodeSelector")))
                .tolerations(Taints.tolerations(job.get("tolerations")))
                .topology(TopologyReader.read(job))
                .constraints(ConstraintsReader.read(job, null))
                .mixTypes(job.get("mixTypes").as(Numbers.SWITCH, false))
                .proportional(job.get("proportional").as(Numbers.SWITCH, false))
                .timeLimit(job.get("timeLimit").as(Durations::timeLimit))
                .after(after(job.get("after")))
                .hold(hold(job))
                .movable(job.get("movable").as(Numbers.SWITCH))
                .pinned(job.get("pinned").as(Numbers.SWITCH, false))
                .checkpointEvery(job.get("checkpointEvery").as(Durations::interval))
                .history(history(job.get("history")))
                .payload(payload(job.get("payload")))
                .running(running)
                .reserved(reserved(job.get("reserved"), running, soundRoles))
                .build();
    }

    /** One off the scale is let through: the rules reject that job and decide the others. */
    private @Nullable Integer priority(Field field) {
        Integer priority = field.as(Numbers::priority);
        if (priority != null && scale.prefix().isEmpty() && Numbers.hasPriorityPrefix(field.text(""))) {
            field.warn("P" + priority + " is read as " + priority + " on this policy's scale, " + scale.range());
        }
        return priority;
    }

    private List<Role> roles(Fields job) {
        Field listed = job.get("roles");
        if (listed.isAbsent() || listed.items().isEmpty()) {
            return List.of(role(null, job));
        }
        for (String key : List.of("replicas", "minReplicas", "resources")) {
            if (job.get(key).size() > 0) {
                job.get(key).error("cannot stand beside roles; give each role its own " + key);
            }
        }
        UniqueNames names = new UniqueNames("role name");
        return listed.each(field -> {
            Fields role = field.fields(ROLE);
            Role asked = role(names.read(role.get("name")), role);
            return new Role(
                    asked.name(),
                    asked.replicas(),
                    asked.minReplicas(),
                    asked.resources(),
                    Labels.exact(role.get("nodeSelector")),
                    Taints.tolerations(role.get("tolerations")),
                    TopologyReader.read(role),
                    ConstraintsReader.read(role, role.has("tags") ? Labels.exact(role.get("tags")) : null));
        });
    }

    private Role role(@Nullable String name, Fields fields) {
        Field counted = fields.get("replicas");
        int replicas = counted.as(Numbers::count, 1);
        counted.limit(replicas, Limits.MAX_REPLICAS_PER_JOB, "replicas in a job");
        if (replicas == 0) {
            counted.error("must be at least 1");
        }
        Field least = fields.get("minReplicas");
        int minReplicas = least.as(Numbers::count, replicas);
        if (replicas > 0 && (minReplicas == 0 || minReplicas > replicas)) {
            least.error("must be from 1 to replicas, which is " + replicas);
        }
        return new Role(name, replicas, minReplicas, resources.read(fields.get("resources")));
    }

    private void countReplicas(Field job, List<Role> roles) {
        long replicas = 0;
        for (Role role : roles) {
            replicas += role.replicas();
        }
        replicasInAll += replicas;
        job.limit(replicas, Limits.MAX_REPLICAS_PER_JOB, "replicas in a job");
        job.limit(replicasInAll, Limits.MAX_REPLICAS, "replicas in a snapshot");
    }

    private List<JobSpec.Dependency> after(Field list) {
        list.limit(list.size(), Limits.MAX_DEPENDENCIES, "jobs to come after");
        return list.notBlank().withoutGaps().each(field -> {
            Fields inFull = field.isText() ? null : field.fields(AFTER);
            Field id = inFull == null ? field : inFull.get("job").required();
            boolean external = inFull != null && inFull.get("external").as(Numbers.SWITCH, false);
            if (id.isText() && !external) {
                awaited.add(id);
            }
            Optional<JobOutcome> succeeded = Optional.of(JobOutcome.SUCCEEDED);
            return new JobSpec.Dependency(
                    id.text(""),
                    (inFull == null ? succeeded : inFull.get("outcome").as(WANTED, succeeded)).orElse(null),
                    external);
        });
    }

    private static JobSpec.Hold hold(Fields job) {
        boolean byAdmin = job.get("adminHold").as(Numbers.SWITCH, false);
        boolean onHold = job.get("onHold").as(Numbers.SWITCH, byAdmin);
        if (byAdmin && !onHold) {
            job.get("onHold").error("cannot be false beside adminHold: true");
        }
        return byAdmin ? JobSpec.Hold.ADMIN : onHold ? JobSpec.Hold.USER : JobSpec.Hold.NONE;
    }

    private static History history(Field field) {
        if (field.isAbsent()) {
            return History.NONE;
        }
        Fields history = field.fields(HISTORY);
        return new History(
                history.get("runs").as(Numbers::count, 0),
                history.get("evictions").as(Numbers::count, 0),
                history.get("lastNodes").names());
    }

    private static @Nullable String payload(Field field) {
        String json = ValueJson.asWritten(field);
        field.limit(
                json == null ? 0 : json.getBytes(StandardCharsets.UTF_8).length,
                Limits.MAX_PAYLOAD_BYTES,
                "bytes in a payload");
        return json;
    }

    private JobSpec.@Nullable Running running(Field field, String id, Instant submittedAt, List<Role> roles) {
        if (field.isAbsent()) {
            return null;
        }
        Fields running = field.fields(RUNNING);
        JobSpec.Fate fate = running.get("stoppingTo").as(FATE);
        if (fate != null && !running.get("stoppingFor").isAbsent()) {
            running.get("stoppingTo").error("is for a job without a preemptor, so it cannot stand beside stoppingFor");
        }
        return new JobSpec.Running(
                times.read(running.get("since"), submittedAt),
                new PlacementReader(nodes, field.isText() ? List.of() : roles).read(running.get("placements")),
                fate == null ? running.get("stoppingFor").text() : id,
                fate);
    }

    private List<Placement> reserved(Field reserved, JobSpec.@Nullable Running running, List<Role> roles) {
        if (reserved.size() == 0) {
            return List.of();
        }
        if (running != null && (running.stoppingFor() == null || running.stoppingTo() == JobSpec.Fate.END)) {
            reserved.error("is for a job that waits or is being moved, and this one is running");
        }
        return new PlacementReader(nodes, roles).read(reserved);
    }
}

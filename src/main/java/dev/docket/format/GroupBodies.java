package dev.docket.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.docket.api.GroupBody;
import dev.docket.api.GroupJob;
import dev.docket.api.GroupNode;
import dev.docket.api.Json;
import dev.docket.api.NodeBody;
import dev.docket.document.Choice;
import dev.docket.document.Durations;
import dev.docket.document.Field;
import dev.docket.document.Fields;
import dev.docket.document.Findings;
import dev.docket.document.Input;
import dev.docket.document.Keys;
import dev.docket.document.Limits;
import dev.docket.document.MergePatch;
import dev.docket.document.Numbers;
import dev.docket.document.TimeReader;
import dev.docket.model.BadInput;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.JobSpecBuilder;
import dev.docket.model.NodeSpec;
import dev.docket.model.PolicySpec;
import dev.docket.model.Printable;
import dev.docket.model.PriorityScale;
import jakarta.ws.rs.PATCH;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads single nodes and jobs, as a resource group is sent them and stores them. Every method throws {@link BadInput}. */
public final class GroupBodies {
    /** Stands for a time that a job leaves out. */
    public static final Instant NO_TIME = Instant.parse("0001-01-01T00:00:00Z");

    private static final int LONGEST_NAME = 253;
    private static final int LONGEST_MESSAGE = 4_096;
    private static final String NO_OUTCOME =
            "no outcome was read from the body; report a failure as {\"outcome\": \"failed\"}";
    private static final Keys SHOWN_NODE =
            Keys.of(GroupNode.class).advising(ResourcesReader.DEVICE_WORDS, NodeReader.AS_DEVICES);
    private static final Keys PATCH = Keys.of(GroupJob.Patch.class)
            .advising("onHold|adminHold", "call the job's route hold or release")
            .advising(
                    String.join("|", JobReader.JOB.names()),
                    "only priority, tags and timeLimit can be changed; cancel the job and submit another");
    static final Keys JOB_LIST = Keys.of(GroupJob.Submissions.class);
    private static final Keys DRY_RUN = Keys.of(GroupBody.DryRun.class)
            .advising(String.join("|", JobReader.JOB.names()), "this is part of a job, so put it under job");

    private static final Choice<JobOutcome> REPORTED =
            Choice.of(new JobOutcome[] {JobOutcome.SUCCEEDED, JobOutcome.FAILED}, JobOutcome::word);
    private static final Pattern FAILURE = Pattern.compile("(?i)outcome\\W{1,8}failed");
    private static final Pattern NOTHING = Pattern.compile("\\s*+(null)?\\s*+");

    /** A job as it was sent, what the reader noticed, and its place in a list, which is empty for a single job. */
    public record Submission(JobSpec job, List<String> warnings, String place) {
        public Submission(JobSpec job, List<String> warnings) {
            this(job, warnings, "");
        }
    }

    /** What to try in a group; either may be null. */
    public record DryRun(@Nullable JobSpec job, PolicySpec policy, List<String> warnings) {}

    /**
     * How a client says that a job has ended.
     *
     * @param outcome null if it does not say
     */
    public record Report(
            @Nullable JobOutcome outcome, @Nullable String message, List<String> warnings) {
        public static final Report NONE = new Report(null, List.of());
        private static final Report UNREAD = new Report(null, List.of(NO_OUTCOME));

        public Report(@Nullable JobOutcome outcome, List<String> warnings) {
            this(outcome, null, warnings);
        }

        /** Whether the body says something, such as an exit code, from which no outcome could be read. */
        public boolean isUnclear() {
            return warnings.contains(NO_OUTCOME);
        }
    }

    /**
     * What reading a job needs to know of its group.
     *
     * @param nodes by name
     * @param hasJob also true for an ended job that is still kept
     */
    public record Context(PolicySpec policy, Map<String, NodeSpec> nodes, Predicate<String> hasJob) {}

    private GroupBodies() {}

    public static NodeSpec node(Input body, String name) {
        return read(body, root -> node(root, name, same -> same));
    }

    /** The node with a JSON merge patch applied. */
    public static NodeSpec patched(Input body, NodeSpec node) {
        return read(body, root -> {
            Field devices = root.peek("devices");
            ObjectNode before = Json.convert(NodeBody.of(node), ObjectNode.class);
            if (before.get("devices") instanceof ObjectNode entry && devices.isMapping()) {
                // Each of these two stands in place of the other.
                if (devices.peek("ids").size() > 0) {
                    entry.remove("count");
                } else if (devices.peek("count").as(Numbers::count, node.deviceCount()) != node.deviceCount()) {
                    entry.remove("ids");
                }
            }
            Field merged = MergePatch.apply(root, read(stored(Json.text(before)), stored -> stored));
            // A plain merge would put the mapping in place of the list, and so take all the devices away.
            return node.devices().size() > 1 && devices.isMapping()
                    ? node(merged, node.name(), Field::emptied).having(DevicesReader.withFaults(devices, node))
                    : node(merged, node.name(), same -> same);
        });
    }

    private static NodeSpec node(Field root, String name, UnaryOperator<Field> devices) {
        Fields node = root.fields(SHOWN_NODE);
        if (!node.get("name").text(name).equals(name)) {
            node.get("name").error("differs from the name in the path, " + Printable.quoted(name));
        }
        faultOfName(name).ifPresent(node.get("name")::error);
        return new NodeReader(new ResourcesReader()).read(node, name, devices.apply(node.get("devices")));
    }

    /** Times that are left out are {@link #NO_TIME}. */
    public static Submission job(Input body, Context group) {
        return read(body, root -> JobLists.one(root, group.policy().scale(), group));
    }

    /** The job with a JSON merge patch of its priority, tags and time limit applied. */
    public static JobSpec patched(Input body, JobSpec job) {
        return read(body, root -> {
            Fields patch = root.fields(PATCH);
            JobSpecBuilder patched = job.toBuilder();
            if (patch.has("priority")) {
                patched.priority(patch.get("priority").as(Numbers::priority));
            }
            if (patch.has("timeLimit")) {
                patched.timeLimit(patch.get("timeLimit").notBlank().as(Durations::timeLimit));
            }
            if (patch.has("tags")) {
                patched.tags(Labels.patched(job.tags(), patch.get("tags")));
            }
            return patched.build();
        });
    }

    /** Clients of release 0.1.0 could send any body, so only an {@code outcome} that is there can be a mistake. */
    public static Report report(Input body) {
        Findings findings = new Findings();
        Field root;
        try {
            root = Field.root(body, findings);
        } catch (BadInput tooLarge) {
            return Report.UNREAD;
        }
        String text = new String(body.bytes(), UTF_8);
        if (!root.isMapping() && FAILURE.matcher(text).find()) {
            // Taken for a success, it would start the jobs that come after this one.
            root.error("seems to report a failure, but cannot be read; send {\"outcome\": \"failed\"} as JSON");
            findings.throwIfErrors();
        }
        if (findings.errorCount() > 0) {
            return NOTHING.matcher(text).matches() ? Report.NONE : Report.UNREAD;
        }
        Field outcome = root.peek("outcome");
        Field message = root.peek("message");
        JobOutcome reported = outcome.as(REPORTED);
        findings.throwIfErrors();
        List<String> warnings = new ArrayList<>();
        if (reported == null && root.size() > 0) {
            warnings.add(NO_OUTCOME);
        }
        String said = message.isText() ? message.text() : null;
        if (said == null && !message.isAbsent()) {
            warnings.add("message: is left out, since it is not text");
        } else if (said != null && said.codePointCount(0, said.length()) > LONGEST_MESSAGE) {
            said = said.substring(0, said.offsetByCodePoints(0, LONGEST_MESSAGE));
            warnings.add("message: is cut, since it has " + Limits.moreThan(LONGEST_MESSAGE, "characters"));
        }
        return new Report(reported, said, warnings);
    }

    public static DryRun dryRun(Input body, Context group) {
        return read(body, root -> {
            Fields change = root.fields(DRY_RUN);
            PolicySpec policy =
                    change.get("policy").isAbsent() ? group.policy() : PolicyReader.policy(change.get("policy"));
            if (change.get("job").isAbsent()) {
                return new DryRun(null, policy, root.findings().takeWarnings());
            }
            Submission sent = JobLists.one(change.get("job"), policy.scale(), group);
            return new DryRun(sent.job(), policy, sent.warnings());
        });
    }

    public static NodeSpec storedNode(String json) {
        return read(stored(json), new NodeReader(new ResourcesReader())::read);
    }

    public static JobSpec storedJob(String json) {
        return read(stored(json), root -> reader(PriorityScale.TI_ONE, null).read(root));
    }

    public static Input stored(String json) {
        return new Input("the database", json.getBytes(UTF_8));
    }

    /** Why this cannot be a key in a database or a part of a path. */
    public static Optional<String> faultOfName(String name) {
        if (name.length() > LONGEST_NAME) {
            return Optional.of("is longer than " + LONGEST_NAME + " characters");
        }
        if (name.codePoints().anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            return Optional.of("must not hold control characters");
        }
        if (!name.equals(name.strip())) {
            return Optional.of("must not begin or end with a space");
        }
        return name.equals(".") || name.equals("..") ? Optional.of("cannot stand in a URL") : Optional.empty();
    }

    static <T> T read(Input body, Function<Field, T> reader) {
        Findings findings = new Findings();
        Field root = Field.root(body, findings);
        findings.throwIfErrors();
        T read = reader.apply(root);
        findings.throwIfErrors();
        return read;
    }

    static JobReader reader(PriorityScale scale, @Nullable Map<String, NodeSpec> nodes) {
        return new JobReader(NO_TIME, scale, new TimeReader(), new ResourcesReader(), nodes);
    }
}

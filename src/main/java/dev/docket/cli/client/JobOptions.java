package dev.docket.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.ExitCode;
import dev.docket.model.JobSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A simple job, given by options. The values go to the server as typed, so they are read just as in a file. */
final class JobOptions {
    @Option(names = "--id", paramLabel = "ID", description = "The job's id. Default: one that the server makes.")
    private @Nullable String id;

    @Option(names = "--kind", paramLabel = "KIND", description = "task (the default), service or notebook.")
    private @Nullable String kind;

    @Option(names = "--tenant", paramLabel = "NAME", description = "Whose job it is.")
    private @Nullable String tenant;

    @Option(names = "--priority", paramLabel = "N", description = "On the policy's scale. Default: the policy's.")
    private @Nullable String priority;

    @Option(names = "--tag", paramLabel = "KEY=VALUE", description = "A tag. May be repeated.")
    private List<String> tags = new ArrayList<>();

    @Option(names = "--replicas", paramLabel = "N", description = "All start together. Default: 1.")
    private @Nullable String replicas;

    @Option(names = "--min-replicas", paramLabel = "N", description = "The fewest that it can run with. Default: all.")
    private @Nullable String minReplicas;

    @Option(
            names = "--keep-within",
            paramLabel = "LABEL",
            description = "A node label of which all replicas share one value.")
    private @Nullable String keepWithin;

    @Option(
            names = "--prefer-within",
            paramLabel = "LABEL",
            split = ",",
            description = "Node labels, tightest first, of which the replicas share one value if there is room.")
    private List<String> preferWithin = new ArrayList<>();

    @Option(
            names = "--segment-size",
            paramLabel = "N",
            description = "Has --keep-within hold for each run of so many replicas.")
    private @Nullable String segmentSize;

    @Option(names = "--time-limit", paramLabel = "DURATION", description = "How long it runs at most, such as 2h.")
    private @Nullable String timeLimit;

    @Option(
            names = "--after",
            paramLabel = "ID",
            description = "A job that must succeed first, or end as in ID:failed or ID:any. May be repeated.")
    private List<String> after = new ArrayList<>();

    @Option(
            names = "--checkpoint-every",
            paramLabel = "DURATION",
            description = "How often it saves its work, such as 30m.")
    private @Nullable String checkpointEvery;

    @Option(names = "--movable", description = "It may be restarted elsewhere to make room.")
    private boolean movable;

    @Option(names = "--devices", paramLabel = "N", description = "For each replica: a count, or a share such as 0.25.")
    private @Nullable String devices;

    @Option(
            names = "--device-type",
            paramLabel = "TYPE",
            split = ",",
            description = "The types that it accepts. Default: any.")
    private List<String> deviceTypes = new ArrayList<>();

    @Option(
            names = "--device-memory",
            paramLabel = "SIZE",
            description = "A share of one device by its memory, such as 10Gi.")
    private @Nullable String deviceMemory;

    @Option(
            names = "--virtual",
            paramLabel = "TEMPLATE",
            description = "A vNPU template or a MIG profile, such as vir04 or 3g.40gb.")
    private @Nullable String virtual;

    @Option(names = "--cpu", paramLabel = "CORES", description = "For each replica, such as 8 or 500m.")
    private @Nullable String cpu;

    @Option(names = "--memory", paramLabel = "SIZE", description = "For each replica, such as 32Gi.")
    private @Nullable String memory;

    @Option(names = "--env", paramLabel = "KEY=VALUE", description = "A variable for COMMAND. May be repeated.")
    private List<String> variables = new ArrayList<>();

    @Option(
            names = "--chdir",
            paramLabel = "DIR",
            description = "The folder in which COMMAND runs. Default: the executor's.")
    private @Nullable String folder;

    /** The option behind a path in the job, such as {@code resources.cpu}. */
    static String optionAt(String path) {
        String key = path.replaceFirst("^resources\\.", "").replaceFirst("[.\\[].*", "");
        return switch (key) {
            case "tags" -> "--tag";
            case "payload" -> "COMMAND";
            case "deviceTypes" -> "--device-type";
            default -> "--" + key.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
        };
    }

    boolean hasId() {
        return id != null;
    }

    boolean areGiven() {
        return !job().isEmpty() || !variables.isEmpty() || folder != null;
    }

    /** {@code command} is empty for a job without a payload. */
    byte[] body(List<String> command) {
        ObjectNode job = job();
        if (!command.isEmpty()) {
            job.set("payload", payload(command));
        } else if (!variables.isEmpty() || folder != null) {
            throw new CommandFailure(ExitCode.BAD_INPUT, "--env and --chdir need a COMMAND after --");
        } else if (job.isEmpty()) {
            throw new CommandFailure(
                    ExitCode.BAD_INPUT,
                    "give a job's FILE, or its --id and what it needs, such as --devices 1, or a COMMAND after --");
        }
        return job.toString().getBytes(UTF_8);
    }

    /** In the form that the example executor reads. */
    private ObjectNode payload(List<String> command) {
        ObjectNode payload = JsonNodeFactory.instance.objectNode();
        command.forEach(payload.putArray("command")::add);
        variables.forEach(variable -> putPair(payload.withObjectProperty("env"), "--env", variable));
        if (folder != null) {
            payload.put(
                    "cwd",
                    Path.of(filled("chdir", folder))
                            .toAbsolutePath()
                            .normalize()
                            .toString());
        }
        return payload;
    }

    private ObjectNode job() {
        ObjectNode job = JsonNodeFactory.instance.objectNode();
        put(job, "id", id);
        put(job, "kind", kind);
        put(job, "tenant", tenant);
        put(job, "priority", priority);
        put(job, "replicas", replicas);
        put(job, "minReplicas", minReplicas);
        put(job, "keepWithin", keepWithin);
        preferWithin.forEach(label -> job.withArray("preferWithin").add(label));
        put(job, "segmentSize", segmentSize);
        put(job, "timeLimit", timeLimit);
        put(job, "checkpointEvery", checkpointEvery);
        put(job, "movable", movable ? "true" : null);
        for (String other : after) {
            Matcher parts = JobSpec.Dependency.WITH_OUTCOME.matcher(other);
            if (parts.matches()) {
                job.withArrayProperty("after")
                        .addObject()
                        .put("job", parts.group(1))
                        .put("outcome", parts.group(2));
            } else {
                job.withArrayProperty("after").add(filled("after", other));
            }
        }
        tags.forEach(tag -> putPair(job.withObjectProperty("tags"), "--tag", tag));
        ObjectNode resources = job.objectNode();
        put(resources, "devices", devices);
        put(resources, "deviceMemory", deviceMemory);
        put(resources, "virtual", virtual);
        put(resources, "cpu", cpu);
        put(resources, "memory", memory);
        deviceTypes.forEach(type -> resources.withArrayProperty("deviceTypes").add(filled("deviceTypes", type)));
        if (!resources.isEmpty()) {
            job.set("resources", resources);
        }
        return job;
    }

    private static void put(ObjectNode parent, String key, @Nullable String value) {
        if (value != null) {
            parent.put(key, filled(key, value));
        }
    }

    /** The server would take an empty value as left out, but here it is most likely an unset shell variable. */
    static String filled(String key, String value) {
        if (value.isBlank()) {
            throw new CommandFailure(ExitCode.BAD_INPUT, optionAt(key) + " is empty");
        }
        return value;
    }

    static void putPair(ObjectNode pairs, String option, String pair) {
        int sign = pair.indexOf('=');
        if (sign < 1) {
            throw new CommandFailure(ExitCode.BAD_INPUT, option + " takes KEY=VALUE, not '" + pair + "'");
        }
        String key = pair.substring(0, sign);
        if (pairs.has(key)) {
            throw new CommandFailure(ExitCode.BAD_INPUT, option + " gives " + key + " twice");
        }
        pairs.put(key, pair.substring(sign + 1));
    }
}

package dev.docket.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Resources;
import dev.docket.model.Snapshot;
import dev.docket.model.Taint;
import dev.docket.model.Toleration;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Writes a snapshot and its parts so that they are read back equal. What has its default value is left out. */
public final class SnapshotJson {
    private static final List<String> BYTE_UNITS = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi");

    private SnapshotJson() {}

    /** {@code policy} is the JSON of the document that the snapshot's policy was read from. */
    public static void write(Snapshot snapshot, String policy, OutputStream out) {
        Json.write(
                out,
                /* pretty= */ false,
                snapshot,
                (whole, json) -> {
                    json.writeStringField("now", whole.now().toString());
                    Json.raw("policy", policy, json);
                    Json.objects("nodes", whole.nodes(), SnapshotJson::node, json);
                    Json.objects("jobs", whole.jobs(), SnapshotJson::job, json);
                });
    }

    public static void node(NodeSpec node, JsonGenerator json) throws IOException {
        json.writeStringField("name", node.name());
        amounts(node.milliCpu(), node.memory(), NodeSpec.UNLIMITED, json);
        if (node.devices() != null) {
            Json.object("devices", node.devices(), SnapshotJson::devices, json);
        }
        labels("labels", node.labels(), json);
        Json.objectsIfAny("taints", node.taints(), SnapshotJson::taint, json);
        counters(node.counters(), json);
        if (node.unschedulable()) {
            json.writeBooleanField("unschedulable", true);
        }
    }

    public static void job(JobSpec job, JsonGenerator json) throws IOException {
        json.writeStringField("id", job.id());
        json.writeStringField("kind", job.kind().word());
        Json.textIfPresent("tenant", job.tenant(), json);
        labels("tags", job.tags(), json);
        if (job.priority() != null) {
            json.writeNumberField("priority", job.priority());
        }
        json.writeStringField("submittedAt", job.submittedAt().toString());
        json.writeStringField("queuedAt", job.queuedAt().toString());
        if (job.roles().get(0).name() == null) {
            role(job.roles().get(0), json);
        } else {
            Json.objects("roles", job.roles(), SnapshotJson::role, json);
        }
        if (job.onePerNode()) {
            json.writeBooleanField("onePerNode", true);
        }
        if (!job.preemptible()) {
            json.writeBooleanField("preemptible", false);
        }
        labels("nodeSelector", job.nodeSelector(), json);
        Json.objectsIfAny("tolerations", job.tolerations(), SnapshotJson::toleration, json);
        Json.textIfPresent("keepWithin", job.keepWithin(), json);
        Json.textIfPresent(
                "timeLimit", job.timeLimit() == null ? null : job.timeLimit().toString(), json);
        if (job.running() != null) {
            Json.object("running", job.running(), SnapshotJson::running, json);
        }
        Json.objectsIfAny("reserved", job.reserved(), AnswerJson::placement, json);
    }

    private static void devices(NodeSpec.Devices devices, JsonGenerator json) throws IOException {
        json.writeStringField("type", devices.type().name());
        json.writeNumberField("count", devices.count());
        if (!devices.unhealthy().isEmpty()) {
            Json.numbers("unhealthy", new TreeSet<>(devices.unhealthy()), json);
        }
        if (!devices.offNetwork().isEmpty()) {
            Json.numbers("offNetwork", new TreeSet<>(devices.offNetwork()), json);
        }
    }

    private static void taint(Taint taint, JsonGenerator json) throws IOException {
        json.writeStringField("key", taint.key());
        Json.textIfPresent("value", taint.value().isEmpty() ? null : taint.value(), json);
        json.writeStringField("effect", taint.effect().word());
    }

    private static void toleration(Toleration toleration, JsonGenerator json) throws IOException {
        Json.textIfPresent("key", toleration.key().isEmpty() ? null : toleration.key(), json);
        json.writeStringField("operator", toleration.value() == null ? "Exists" : "Equal");
        Json.textIfPresent("value", toleration.value(), json);
        Json.textIfPresent(
                "effect",
                toleration.effect() == null ? null : toleration.effect().word(),
                json);
    }

    private static void role(JobSpec.Role role, JsonGenerator json) throws IOException {
        Json.textIfPresent("name", role.name(), json);
        json.writeNumberField("replicas", role.replicas());
        if (role.minReplicas() < role.replicas()) {
            json.writeNumberField("minReplicas", role.minReplicas());
        }
        Json.object("resources", role.resources(), SnapshotJson::resources, json);
        labels("nodeSelector", role.nodeSelector(), json);
        Json.objectsIfAny("tolerations", role.tolerations(), SnapshotJson::toleration, json);
    }

    private static void resources(Resources resources, JsonGenerator json) throws IOException {
        amounts(resources.milliCpu(), resources.memory(), 0, json);
        if (resources.wantsDevices() || resources.virtual() != null) {
            thousandths("devices", resources.milliDevices(), json);
        }
        if (!resources.deviceTypes().isEmpty()) {
            Json.texts(
                    "deviceTypes",
                    resources.deviceTypes().stream().map(DeviceType::name).toList(),
                    json);
        }
        Json.textIfPresent("virtual", resources.virtual(), json);
        counters(resources.counters(), json);
    }

    private static void counters(Map<String, Long> counters, JsonGenerator json) throws IOException {
        if (!counters.isEmpty()) {
            json.writeObjectFieldStart("counters");
            for (Map.Entry<String, Long> counter : counters.entrySet()) {
                json.writeNumberField(counter.getKey(), counter.getValue());
            }
            json.writeEndObject();
        }
    }

    private static void running(JobSpec.Running running, JsonGenerator json) throws IOException {
        json.writeStringField("since", running.since().toString());
        Json.objects("placements", running.placements(), AnswerJson::placement, json);
        Json.textIfPresent("stoppingFor", running.stoppingFor(), json);
    }

    private static void amounts(long milliCpu, long memory, long leftOut, JsonGenerator json) throws IOException {
        if (milliCpu != leftOut) {
            thousandths("cpu", milliCpu, json);
        }
        if (memory != leftOut) {
            int unit = memory == 0 ? 0 : Math.min(BYTE_UNITS.size() - 1, Long.numberOfTrailingZeros(memory) / 10);
            json.writeStringField("memory", (memory >> (10 * unit)) + BYTE_UNITS.get(unit));
        }
    }

    private static void thousandths(String name, long amount, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeNumber(BigDecimal.valueOf(amount, 3).stripTrailingZeros().toPlainString());
    }

    private static void labels(String name, Map<String, String> labels, JsonGenerator json) throws IOException {
        if (!labels.isEmpty()) {
            json.writeObjectFieldStart(name);
            for (Map.Entry<String, String> label : labels.entrySet()) {
                json.writeStringField(label.getKey(), label.getValue());
            }
            json.writeEndObject();
        }
    }
}

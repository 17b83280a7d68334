package dev.docket.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Overview;
import dev.docket.model.PolicySpec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;

/** Writes an overview for the console. Amounts are cores and bytes. */
public final class OverviewJson {
    private static final double THOUSAND = 1000;

    private OverviewJson() {}

    public static void write(Overview overview, PolicySpec policy, OutputStream out) {
        Json.write(
                out,
                /* pretty= */ false,
                overview,
                (whole, json) -> {
                    json.writeStringField("revision", whole.revision());
                    json.writeStringField("queueMode", policy.queue());
                    json.writeStringField("priorityPrefix", policy.scale().prefix());
                    json.writeNumberField("lowestPriority", policy.scale().lowest());
                    json.writeNumberField("highestPriority", policy.scale().highest());
                    Json.objects("nodes", whole.nodes(), OverviewJson::node, json);
                    Json.objects("queue", whole.queue(), OverviewJson::waiting, json);
                    Json.objects("quotas", whole.quotas(), QuotaJson::json, json);
                });
    }

    private static void node(Overview.Node node, JsonGenerator json) throws IOException {
        SnapshotJson.node(node.spec(), json);
        json.writeArrayFieldStart("rings");
        for (List<Integer> ring : node.rings()) {
            json.writeArray(ring.stream().mapToInt(Integer::intValue).toArray(), 0, ring.size());
        }
        json.writeEndArray();
        json.writeNumberField("usedCpu", node.usedMilliCpu() / THOUSAND);
        json.writeNumberField("usedMemory", node.usedMemory());
        Json.objects("replicas", node.replicas(), OverviewJson::replica, json);
    }

    private static void replica(Overview.Replica replica, JsonGenerator json) throws IOException {
        job(replica.job(), json);
        Json.numbers("devices", replica.devices(), json);
        json.writeNumberField("share", replica.share());
        if (replica.stopping()) {
            json.writeBooleanField("stopping", true);
        }
    }

    private static void waiting(Overview.Waiting waiting, JsonGenerator json) throws IOException {
        job(waiting.job(), json);
        Json.textIfPresent("quota", waiting.quota(), json);
        json.writeArrayFieldStart("lanes");
        for (Overview.Lane lane : waiting.lanes()) {
            json.writeString(lane.type() == null ? null : lane.type().name());
        }
        json.writeEndArray();
        Decision decision = waiting.decision();
        if (decision != null) {
            json.writeNumberField("priority", decision.priority());
            Json.object("reason", Objects.requireNonNull(decision.reason()), AnswerJson::reason, json);
        }
    }

    private static void job(JobSpec job, JsonGenerator json) throws IOException {
        json.writeStringField("job", job.id());
        json.writeStringField("kind", job.kind().word());
        Json.textIfPresent("tenant", job.tenant(), json);
    }
}

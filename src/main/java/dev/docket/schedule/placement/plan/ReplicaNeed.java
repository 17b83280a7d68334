package dev.docket.schedule.placement.plan;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.DevicePart;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.Resources;
import dev.docket.state.ReplicaSpec;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One replica's request, what the rules make of it, and what the kernel must therefore find. */
public record ReplicaNeed(ReplicaSpec replica, ResourceRequest request, Verdict.DeviceRequest verdict) {
    /** What one replica of a role needs on a device type, which is null for none. */
    public static ReplicaNeed of(
            EvaluationContext asker, JobSpec.Role role, @Nullable DeviceType type, PolicyRules rules) {
        Resources wanted = role.resources();
        ReplicaSpec whole = new ReplicaSpec(role.name(), wanted, type, ResourceRequest.WHOLE);
        Verdict.DeviceRequest verdict =
                type == null ? Verdict.DeviceRequest.NONE : rules.deviceRequest.ask(asker.asking(whole));
        int devices = type == null ? 0 : wanted.deviceCount();
        boolean selects = wanted.selection().devices() > 0;
        int share = wanted.wantsShare()
                ? wanted.milliDevices() * (ResourceRequest.WHOLE / Resources.MILLI)
                : ResourceRequest.WHOLE;
        int portion =
                devices != 1 || selects ? ResourceRequest.WHOLE : verdict.portion() > 0 ? verdict.portion() : share;
        JobSpec job = asker.job().spec();
        ResourceRequest request = new ResourceRequest(
                wanted.milliCpu(),
                wanted.memory(),
                devices,
                portion,
                type,
                both(job.nodeSelector(), role.nodeSelector()),
                role.tolerations().isEmpty()
                        ? job.tolerations()
                        : Stream.concat(job.tolerations().stream(), role.tolerations().stream())
                                .toList(),
                job.onePerNode() || verdict.apart(),
                role.name(),
                wanted.counters(),
                verdict.networked(),
                devices == 1 && !selects ? DevicePart.of(wanted, verdict.byLayout()) : null,
                wanted.selection(),
                asker.cluster().constraints().of(asker.job(), role.name()));

        if (request.part() != null) {
            IntSummaryStatistics portions = asker.cluster().inventory().portionsOf(request);
            request = portions.getCount() == 0 ? request : request.between(portions.getMin(), portions.getMax());
            portion = request.portion();
        }
        return new ReplicaNeed(
                portion == ResourceRequest.WHOLE ? whole : new ReplicaSpec(role.name(), wanted, type, portion),
                request,
                verdict);
    }

    private static Map<String, String> both(Map<String, String> ofJob, Map<String, String> ofRole) {
        if (ofRole.isEmpty()) {
            return ofJob;
        }
        Map<String, String> labels = new HashMap<>(ofJob);
        labels.putAll(ofRole);
        return labels;
    }
}

package dev.docket.http.request;

import dev.docket.api.LeftOut;
import dev.docket.api.QuotaUseBody;
import dev.docket.api.console.OverviewBody;
import dev.docket.api.console.OverviewBodyBuilder;
import dev.docket.api.console.OverviewBodyMachineBuilder;
import dev.docket.model.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Narrows an overview to one tenant. The other tenants' replicas stay without their names, so that no taken device looks free. */
final class TenantOverview {
    private static final OverviewBody.Named SOMEBODY_ELSE = new OverviewBody.Named("", Kind.TASK, null);

    private TenantOverview() {}

    static OverviewBody of(OverviewBody all, String tenant) {
        List<OverviewBody.Running> running = all.running().stream()
                .filter(each -> tenant.equals(each.job().tenant()))
                .toList();
        List<OverviewBody.Waiting> queue = all.queue().stream()
                .filter(each -> tenant.equals(each.job().tenant()))
                .toList();
        Set<@Nullable String> quotas = new HashSet<>(Set.of(tenant));
        running.forEach(each -> quotas.add(each.quota()));
        queue.forEach(each -> quotas.add(each.quota()));
        return OverviewBodyBuilder.builder(all)
                .nodes(all.nodes().stream().map(node -> narrowed(node, tenant)).toList())
                .running(running)
                .queue(queue)
                .quotas(withAncestors(quotas, all.quotas()))
                .build();
    }

    private static OverviewBody.Machine narrowed(OverviewBody.Machine node, String tenant) {
        return OverviewBodyMachineBuilder.builder(node)
                .replicas(narrowed(node.replicas(), tenant))
                .reserved(LeftOut.ifNull(node.reserved(), kept -> narrowed(kept, tenant)))
                .build();
    }

    private static List<OverviewBody.Replica> narrowed(List<OverviewBody.Replica> replicas, String tenant) {
        return replicas.stream()
                .map(at -> tenant.equals(at.job().tenant())
                        ? at
                        : new OverviewBody.Replica(SOMEBODY_ELSE, at.devices(), at.slot(), at.share(), at.stopping()))
                .toList();
    }

    /** Each parent stands before its children, so one pass from the end finds them all. */
    private static List<QuotaUseBody> withAncestors(Set<@Nullable String> names, List<QuotaUseBody> all) {
        for (int i = all.size() - 1; i >= 0; i--) {
            if (names.contains(all.get(i).name())) {
                names.add(all.get(i).parent());
            }
        }
        return all.stream().filter(quota -> names.contains(quota.name())).toList();
    }
}

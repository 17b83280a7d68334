package dev.docket.schedule.diagnose;

import dev.docket.model.Dimension;
import dev.docket.model.PolicySpec;
import dev.docket.model.QuotaSpec;
import dev.docket.model.Text;
import dev.docket.state.ClusterState;
import dev.docket.state.QuotaAccount;
import dev.docket.state.QuotaMeter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the guarantees that this cluster and policy cannot keep. */
public final class QuotaWarnings {
    private static final int MOST_NAMED = 10;

    private final QuotaMeter meter;
    private final List<QuotaAccount> accounts;
    private final List<String> found = new ArrayList<>();

    private QuotaWarnings(ClusterState cluster) {
        this.meter = cluster.accounts().meter();
        this.accounts = cluster.accounts().all();
    }

    /** Once the running jobs are in the ledger. */
    public static List<String> of(ClusterState cluster, PolicySpec policy) {
        if (!cluster.accounts().any()) {
            return List.of();
        }
        QuotaWarnings warnings = new QuotaWarnings(cluster);
        for (int dimension = 0; dimension < warnings.meter.dimensions().size(); dimension++) {
            warnings.compareGuarantees(dimension);
        }
        warnings.findAbsentTypes();
        warnings.findUnreachableGuarantees();
        warnings.findStrays(cluster);
        if (policy.evictable().isEmpty()
                && warnings.accounts.stream()
                        .anyMatch(account -> !account.spec().guaranteed().isEmpty())) {
            warnings.found.add("preemption is off, so a guarantee gives a quota the first turn but takes nothing back;"
                    + " Options.preempt turns it on");
        }
        return warnings.found;
    }

    private void compareGuarantees(int index) {
        Dimension dimension = meter.dimensions().get(index);
        double[] below = new double[accounts.size()];
        double inAll = 0;
        for (int i = accounts.size() - 1; i >= 0; i--) {
            QuotaAccount account = accounts.get(i);
            QuotaSpec quota = account.spec();
            Long own = quota.guaranteed().get(dimension);
            Long bound = own != null ? own : quota.max().get(dimension);
            if (bound != null && below[i] > (double) bound) {
                found.add("the quotas under %s are guaranteed %s, more than its own %s of %s"
                        .formatted(
                                quota.name(),
                                Figures.amount(dimension, below[i]),
                                own != null ? "guarantee" : "max",
                                Figures.amount(dimension, (double) bound)));
            }
            double promised = Math.max(below[i], own == null ? 0 : (double) own);
            QuotaAccount parent = account.parent();
            if (parent == null) {
                inAll += promised;
            } else {
                below[parent.index()] += promised;
            }
        }
        double capacity = meter.asWritten(index, meter.capacity(index));
        if (inAll > capacity) {
            found.add("the quotas' guarantees add up to %s, which exceeds the cluster's %s"
                    .formatted(Figures.amount(dimension, inAll), Figures.amount(dimension, capacity)));
        }
        if (inAll > 0 && dimension.type() != null) {
            findUncountedUse(index, dimension);
        }
    }

    private void findUncountedUse(int index, Dimension type) {
        for (QuotaAccount account : accounts) {
            Map<Dimension, Long> named = account.spec().guaranteed();
            if (account.held()[index] > 0
                    && !named.isEmpty()
                    && !named.containsKey(type)
                    && !named.containsKey(Dimension.DEVICES)) {
                found.add(
                        "quota %s runs on %s, which others are guaranteed and its own guarantee does not name; add %s: 0 to its guarantee, or this use will never count as borrowed"
                                .formatted(account.spec().name(), type.word(), type.word()));
            }
        }
    }

    private void findUnreachableGuarantees() {
        for (QuotaAccount account : accounts) {
            account.spec()
                    .guaranteed()
                    .forEach((what, amount) -> account.path().stream()
                            .skip(1)
                            .filter(above -> what.type() != null
                                    && amount > above.spec().max().getOrDefault(Dimension.DEVICES, Long.MAX_VALUE))
                            .findFirst()
                            .ifPresent(above ->
                                    found.add("quota %s is guaranteed %s, more than the max of devices of %s above it"
                                            .formatted(
                                                    account.spec().name(),
                                                    Figures.amount(what, (double) amount),
                                                    above.spec().name()))));
        }
    }

    private void findStrays(ClusterState cluster) {
        List<String> strays = accounts.stream()
                .filter(account -> account.spec().name().equals(QuotaSpec.DEFAULT))
                .flatMap(account -> account.jobs().mapToObj(cluster::job).filter(job -> job.account() == account))
                .filter(job ->
                        job.spec().tenant() != null && !job.spec().tenant().equals(QuotaSpec.DEFAULT))
                .map(job -> job.spec().id() + " (" + job.spec().tenant() + ")")
                .toList();
        if (!strays.isEmpty()) {
            found.add("running jobs whose tenants have no quota count for default: " + Text.some(strays, MOST_NAMED));
        }
    }

    private void findAbsentTypes() {
        List<String> present = meter.dimensions().stream().map(Dimension::word).toList();
        Map<Dimension, List<String>> naming = new LinkedHashMap<>();
        for (QuotaAccount account : accounts) {
            Stream.concat(account.spec().guaranteed().keySet().stream(), account.spec().max().keySet().stream())
                    .distinct()
                    .filter(named -> !meter.dimensions().contains(named))
                    .forEach(named -> naming.computeIfAbsent(named, unused -> new ArrayList<>())
                            .add(account.spec().name()));
        }
        naming.forEach((type, quotas) ->
                found.add("no node has devices of type %s, which the guarantee or max of quota %s names%s"
                        .formatted(
                                type.word(),
                                Text.some(quotas, 3),
                                "; a quota here can name " + Text.some(present, MOST_NAMED))));
    }
}

package dev.docket.state;

import dev.docket.model.Dimension;
import dev.docket.model.QuotaSpec;
import dev.docket.state.node.Inventory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** An account for each of the policy's quotas. */
public final class QuotaAccounts {
    private final QuotaMeter meter;
    private final List<QuotaAccount> all = new ArrayList<>();
    private final Map<String, QuotaAccount> byName = new HashMap<>();

    private boolean capacityRead;
    private boolean anyNamesSeveralKinds;

    public QuotaAccounts(List<QuotaSpec> quotas, Inventory inventory) {
        meter = new QuotaMeter(inventory.types(), quotas);
        for (QuotaSpec quota : quotas) {
            QuotaAccount account = new QuotaAccount(all.size(), quota, byName.get(quota.parent()), meter);
            all.add(account);
            byName.put(quota.name(), account);
        }
        measure(inventory);
    }

    /** Counts the cluster's capacity, of which the quotas' shares are parts. */
    public void measure(Inventory inventory) {
        if (any() || capacityRead) {
            meter.measure(
                    inventory.everyNode().nodes().mapToObj(inventory::emptyNode).toList());
        }
    }

    /** For a rule, in cores, bytes or devices. */
    double readCapacity(Inventory inventory, Dimension dimension) {
        if (!capacityRead) {
            capacityRead = true;
            measure(inventory);
        }
        int index = meter.dimensions().indexOf(dimension);
        return index < 0 ? 0 : dimension.inWholeUnits(meter.asWritten(index, meter.capacity(index)));
    }

    /** Whether a rule has read what all nodes have, so that any verdict may change with a node. */
    public boolean capacityRead() {
        return capacityRead;
    }

    /** Puts the amounts that the rules give each quota in place of the policy's, before any job has had a turn. */
    public void guarantee(Function<QuotaAccount, Map<Dimension, Long>> byTheRules) {
        all.stream()
                .map(account -> Map.entry(account, byTheRules.apply(account)))
                .toList()
                .forEach(given -> given.getKey().guarantee(given.getValue()));
        anyNamesSeveralKinds = all.stream()
                .anyMatch(account -> account.spec().guaranteed().keySet().stream()
                                .map(Dimension::unit)
                                .distinct()
                                .count()
                        > 1);
    }

    /** Whether some guarantee names more than one of devices, CPU and memory, so that it matters what a job is short of. */
    public boolean anyNamesSeveralKinds() {
        return anyNamesSeveralKinds;
    }

    public QuotaMeter meter() {
        return meter;
    }

    public boolean any() {
        return !all.isEmpty();
    }

    /** Each parent before its children. */
    public List<QuotaAccount> all() {
        return all;
    }

    public QuotaAccount named(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }
}

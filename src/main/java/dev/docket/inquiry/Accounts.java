package dev.docket.inquiry;

import dev.docket.kernel.NodeState;
import dev.docket.model.DeviceType;
import dev.docket.model.QuotaSpec;
import dev.docket.model.QuotaUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** An account for each of the policy's quotas. */
public final class Accounts {
    private final Meter meter;
    private final List<Account> all = new ArrayList<>();
    private final Map<String, Account> byName = new HashMap<>();

    public Accounts(List<QuotaSpec> quotas, List<NodeState> emptyNodes, List<DeviceType> types) {
        meter = new Meter(quotas.isEmpty() ? List.of() : emptyNodes, types);
        for (QuotaSpec quota : quotas) {
            Account account = new Account(all.size(), quota, byName.get(quota.parent()), meter);
            all.add(account);
            byName.put(quota.name(), account);
        }
    }

    public Meter meter() {
        return meter;
    }

    public boolean any() {
        return !all.isEmpty();
    }

    /** Each parent before its children. */
    public List<Account> all() {
        return all;
    }

    public Account named(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    /** What each quota holds now. */
    public List<QuotaUse> uses() {
        return all().stream().map(Account::use).toList();
    }
}

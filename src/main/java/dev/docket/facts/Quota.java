package dev.docket.facts;

import dev.docket.model.QuotaSpec;
import org.jspecify.annotations.Nullable;

/** An entry of the policy's {@code Options.quotas}. */
public final class Quota {
    private final QuotaSpec spec;

    public Quota(QuotaSpec spec) {
        this.spec = spec;
    }

    public String getName() {
        return spec.name();
    }

    /** Its name, or null at the top. */
    public @Nullable String getParent() {
        return spec.parent();
    }

    public double getWeight() {
        return spec.weight();
    }

    public Amounts getGuaranteed() {
        return new Amounts("guarantee", spec.guaranteed());
    }

    public Amounts getMax() {
        return new Amounts("max", spec.max());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Quota quota && getName().equals(quota.getName());
    }

    @Override
    public int hashCode() {
        return getName().hashCode();
    }

    @Override
    public String toString() {
        return getName();
    }
}

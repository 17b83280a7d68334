package dev.docket.model;

import dev.docket.model.Taint.Effect;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes toleration.
 *
 * @param key empty for every key
 * @param value null for every value, which is the operator {@code Exists}
 * @param effect null for every effect
 */
public record Toleration(
        String key, @Nullable String value, @Nullable Effect effect) {
    public boolean tolerates(Taint taint) {
        return (key.isEmpty() || key.equals(taint.key()))
                && (value == null || value.equals(taint.value()))
                && (effect == null || effect == taint.effect());
    }
}

package dev.docket.engine;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rule that keeps one question going. Rules fire for ever only while one of them changes facts, but a limit
 * may be reached anywhere: between two firings, or in a sound rule that each change wakes.
 */
final class Churn {
    private static final int FEWEST_CHANGES = 100;

    private final long started = System.nanoTime();
    private int changes;
    private long lastChange;
    private @Nullable String updater;
    private @Nullable String inserter;

    void updatedBy(String rule) {
        updater = rule;
        changed();
    }

    void insertedBy(String rule) {
        inserter = rule;
        changed();
    }

    /** Empty if the changes were few or ended early, so that the fault lies in one condition or consequence. */
    Optional<String> cause() {
        return Optional.ofNullable(updater != null ? updater : inserter)
                .filter(rule -> changes >= FEWEST_CHANGES && lastChange - started > System.nanoTime() - lastChange);
    }

    private void changed() {
        changes++;
        lastChange = System.nanoTime();
    }
}

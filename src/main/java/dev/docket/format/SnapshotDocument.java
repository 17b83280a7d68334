package dev.docket.format;

import dev.docket.model.BadInput;
import dev.docket.model.Snapshot;
import java.util.function.Function;
import java.util.function.Supplier;

/** A snapshot, and the way back from its parts to the lines that they were read from. */
public final class SnapshotDocument {
    private final Snapshot snapshot;
    private final Supplier<Origin> origin;

    SnapshotDocument(Snapshot snapshot, Supplier<Origin> origin) {
        this.snapshot = snapshot;
        this.origin = origin;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /** What {@code work} makes of the snapshot. If it refuses the snapshot, its problems are {@link #locate located}. */
    public <T> T submitTo(Function<Snapshot, T> work) {
        try {
            return work.apply(snapshot);
        } catch (BadInput refusal) {
            throw locate(refusal);
        }
    }

    /** Adds file and line to problems that were found after reading, and so have only a path. */
    public BadInput locate(BadInput refusal) {
        return origin.get().locate(refusal);
    }
}

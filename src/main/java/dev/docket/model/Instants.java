package dev.docket.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Picks the earlier of two times. */
public final class Instants {
    private Instants() {}

    public static Instant earlier(Instant time, @Nullable Instant other) {
        return other != null && other.isBefore(time) ? other : time;
    }

    /** Null only if both are. */
    public static @Nullable Instant earlierIfAny(@Nullable Instant one, @Nullable Instant other) {
        return one == null ? other : earlier(one, other);
    }
}

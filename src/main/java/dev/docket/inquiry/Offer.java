package dev.docket.inquiry;

import dev.docket.kernel.DeviceSet;
import org.jspecify.annotations.Nullable;

/**
 * Devices of a node from which a replica may take its own.
 *
 * @param among null for all
 */
public record Offer(
        Kind kind, @Nullable DeviceSet among, @Nullable String group, String rule) {
    /** Which of the devices are meant. */
    public enum Kind {
        /** Any that have the room. */
        ANY,
        /** The wholly free ones. */
        FREE,
        /** Those that are partly used and have the room. */
        SPLIT,
        /** All of them and no others. */
        EXACTLY
    }
}

package dev.docket.group.state;

import java.util.Locale;

/** How large a group may be. Its snapshot then stays within what {@code docket decide} takes. */
public final class GroupLimits {
    public static final int GROUPS = 1_000;
    public static final int NODES = 20_000;
    public static final int JOBS = 50_000;
    public static final int REPLICAS = 100_000;
    static final int CHARACTERS = 16 << 20;

    /** Of one body, and of what is stored of it: YAML aliases can make that far larger. */
    public static final int BODY_BYTES = 256 << 10;

    /** Of a body with a list of jobs. */
    private static final int LIST_BYTES = 8 << 20;

    private GroupLimits() {}

    public static void requireRoom(long count, int limit, String things) {
        if (count > limit) {
            throw new Denial(
                    Denial.Cause.FULL,
                    String.format(Locale.ROOT, "That would pass the limit of %,d %s.", limit, things));
        }
    }

    public static void requireRoomFor(String json, Group group) {
        requireRoomFor(json.length(), group);
    }

    public static void requireRoomFor(long characters, Group group) {
        requireRoom(group.characters() + characters, CHARACTERS, "characters of jobs and nodes in a group");
    }

    public static void requireSmallList(int length) {
        if (length > LIST_BYTES) {
            throw new Denial(
                    Denial.Cause.TOO_LARGE,
                    "The body is over the limit of " + (LIST_BYTES >> 20) + " MiB for a list of jobs.");
        }
    }

    public static void requireSmall(int length) {
        if (length > BODY_BYTES) {
            throw new Denial(Denial.Cause.TOO_LARGE, "The body is over the limit of " + (BODY_BYTES >> 10) + " KiB.");
        }
    }
}

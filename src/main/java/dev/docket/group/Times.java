package dev.docket.group;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;

/** A group's times are whole milliseconds. */
final class Times {
    private Times() {}

    /** So that what falls due at this time has done so. */
    static Instant roundedUp(Instant time) {
        return time.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
    }

    static Instant now(InstantSource clock, Group group) {
        Instant now = Instant.ofEpochMilli(clock.millis());
        return now.isBefore(group.row.changedAt) ? group.row.changedAt : now;
    }
}

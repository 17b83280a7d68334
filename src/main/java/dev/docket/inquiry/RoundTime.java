package dev.docket.inquiry;

import dev.docket.model.Instants;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The time of a round, and how long what the rules have read will stay true. Whatever depends on the time or on other
 * jobs says so here each time that it is read, which a remembered verdict does too on its way down the tree.
 */
public final class RoundTime {
    private final Instant origin;
    private Instant now;
    private Instant trueUntil = Instant.MAX;
    private Instant allTrueUntil = Instant.MAX;
    private Instant scansTrueUntil = Instant.MAX;
    private final TreeSet<Instant> due = new TreeSet<>();
    private boolean anythingFallsDue;
    private @Nullable Instant nextHour;
    private @Nullable ZonedDateTime local;

    public RoundTime(Instant now) {
        this.origin = now;
        this.now = now;
    }

    /** For the scheduler's own use. */
    public Instant now() {
        return now;
    }

    public void advanceTo(Instant later) {
        now = later;
        local = null;
        due.headSet(later, /* inclusive= */ true).clear();
        nextHour = nextHour != null && later.isBefore(nextHour) ? nextHour : null;
    }

    /** Until when all that was read since the last call stays true. A time that has passed means only for the moment. */
    public Instant takeTrueUntil() {
        Instant until = trueUntil;
        allTrueUntil = Instants.earlier(allTrueUntil, until);
        trueUntil = Instant.MAX;
        return until;
    }

    /** The same for all that was read since the last call of this method. */
    public Instant takeAllTrueUntil() {
        takeTrueUntil();
        Instant until = allTrueUntil;
        allTrueUntil = Instant.MAX;
        return until;
    }

    /** The same, leaving out what jobs that share their scans of nodes and victims are told apart by. */
    public Instant takeScansTrueUntil() {
        Instant until = scansTrueUntil;
        scansTrueUntil = Instant.MAX;
        return until;
    }

    /** When an hour, a day or a running job's age that rules have read next changes. */
    public @Nullable Instant nextChange() {
        return Instants.earlierIfAny(nextHour, due.isEmpty() ? null : due.first());
    }

    public Instant readNow() {
        mayChangeAnyTime();
        return now;
    }

    /** For reading nothing finer than the hour. */
    public ZonedDateTime readHourIn(ZoneId zone) {
        if (local == null || !local.getZone().equals(zone)) {
            local = now.atZone(zone);
            Instant next = local.truncatedTo(ChronoUnit.HOURS).plusHours(1).toInstant();
            nextHour = Instants.earlier(next, nextHour);
        }
        changesAt(Objects.requireNonNull(nextHour));
        return local;
    }

    /** The time of the first round in which these books were used. */
    Instant origin() {
        return origin;
    }

    /** Whether anything that has ever been read changes at a known time. */
    public boolean anythingFallsDue() {
        return anythingFallsDue;
    }

    void changesAt(Instant time) {
        anythingFallsDue = true;
        trueUntil = Instants.earlier(trueUntil, time);
        scansTrueUntil = Instants.earlier(scansTrueUntil, time);
    }

    void fallsDue(Instant time) {
        due.add(time);
        changesAt(time);
    }

    void mayChangeAnyTime() {
        askerMayChangeAnyTime();
        scansTrueUntil = Instant.MIN;
    }

    /** For what is read of the job that asks, and of no other. */
    void askerMayChangeAnyTime() {
        trueUntil = Instant.MIN;
    }
}

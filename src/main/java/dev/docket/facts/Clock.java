package dev.docket.facts;

import dev.docket.inquiry.ClusterState;
import dev.docket.inquiry.Reading;
import dev.docket.inquiry.Trace;
import java.time.Instant;
import java.time.ZoneId;

/** The snapshot's {@code now}. Rules have no other clock. */
public final class Clock extends View<Instant> {
    private static final Reading<Instant> NOW = Subjects.CLUSTER.then(ClusterState::now);

    public Clock(Trace trace) {
        super(trace, NOW);
    }

    public Instant getNow() {
        return read(now -> now);
    }

    /** 0 to 23, in a zone such as "Asia/Shanghai", "UTC" or "+08:00". */
    public int hourIn(String zone) {
        return read((now, id) -> now.atZone(id).getHour(), ZoneId.of(zone));
    }

    /** 1 for Monday to 7 for Sunday. */
    public int weekdayIn(String zone) {
        return read((now, id) -> now.atZone(id).getDayOfWeek().getValue(), ZoneId.of(zone));
    }
}

package dev.docket.facts;

import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Trace;

/** This job was tried and cannot start: does it hold its lanes against the jobs behind it? */
public final class Blocked extends JobQuestion<Ruling> {
    private final Ruling.Builder holds = new Ruling.Builder(trace);

    public Blocked(Trace trace) {
        super(trace);
    }

    public void hold() {
        holds.sayYes();
    }

    /** Overrules {@link #hold}. */
    public void holdNobody() {
        holds.sayNo();
    }

    @Override
    protected Ruling verdict() {
        return holds.build();
    }
}

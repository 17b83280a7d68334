package dev.docket.facts;

import dev.docket.inquiry.Trace;

/** May this job, which does not fit, evict that running one? */
public final class Eviction extends JobQuestion<Ruling> {
    private final Ruling.Builder evicts = new Ruling.Builder();

    public Eviction(Trace trace) {
        super(trace);
    }

    public Job getVictim() {
        return new Job(trace, Subjects.OTHER_JOB);
    }

    public void allow() {
        evicts.inFavour.add(trace.rule());
    }

    /** Overrules {@link #allow}. */
    public void forbid() {
        evicts.against.add(trace.rule());
    }

    @Override
    protected Ruling verdict() {
        return evicts.build(trace);
    }
}

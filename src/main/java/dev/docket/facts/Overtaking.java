package dev.docket.facts;

import dev.docket.inquiry.Trace;

/** May this job pass a job that holds its lane? */
public final class Overtaking extends JobQuestion<Ruling> {
    private final Ruling.Builder passes = new Ruling.Builder();

    public Overtaking(Trace trace) {
        super(trace);
    }

    public Job getHolder() {
        return new Job(trace, Subjects.OTHER_JOB);
    }

    public void allow() {
        passes.inFavour.add(trace.rule());
    }

    /** Overrules {@link #allow}. */
    public void forbid() {
        passes.against.add(trace.rule());
    }

    @Override
    protected Ruling verdict() {
        return passes.build(trace);
    }
}

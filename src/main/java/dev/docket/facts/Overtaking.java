package dev.docket.facts;

import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Trace;

/** May this job pass a job that holds its lane? */
public final class Overtaking extends JobQuestion<Ruling> {
    private final Ruling.Builder passes = new Ruling.Builder(trace);

    public Overtaking(Trace trace) {
        super(trace);
    }

    public Job getHolder() {
        return new Job(trace, Subjects.OTHER_JOB);
    }

    public void allow() {
        passes.sayYes();
    }

    /** Overrules {@link #allow}. */
    public void forbid() {
        passes.sayNo();
    }

    @Override
    protected Ruling verdict() {
        return passes.build();
    }
}

package dev.docket.facts;

import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Transcript;

/** May this job pass a job that holds its lane? */
public final class Overtaking extends JobQuestion<Ruling> {
    private final Ruling.Builder passes = new Ruling.Builder(transcript);

    public Overtaking(Transcript transcript) {
        super(transcript);
    }

    public Job getHolder() {
        return new Job(transcript, Subjects.OTHER_JOB);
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

package dev.docket.facts;

import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Transcript;

/** May this job, which does not fit, evict that running one? */
public final class Eviction extends JobQuestion<Ruling> {
    private final Ruling.Builder evicts = new Ruling.Builder(transcript);

    public Eviction(Transcript transcript) {
        super(transcript);
    }

    public Job getVictim() {
        return new Job(transcript, Subjects.OTHER_JOB);
    }

    public void allow() {
        evicts.sayYes();
    }

    /** Overrules {@link #allow}. */
    public void forbid() {
        evicts.sayNo();
    }

    @Override
    protected Ruling verdict() {
        return evicts.build();
    }
}

package dev.docket.facts;

import dev.docket.inquiry.Inquiry;
import dev.docket.inquiry.Transcript;

/** A question about one job. */
public abstract class JobQuestion<V> extends Inquiry<V> {
    JobQuestion(Transcript transcript) {
        super(transcript);
    }

    public Job getJob() {
        return new Job(transcript, Subjects.JOB);
    }

    public Cluster getCluster() {
        return new Cluster(transcript);
    }

    /** Whether the guarantee of its quota, or of one above it, has the room for it. */
    public boolean isWithinGuarantee() {
        return Quotas.withinGuarantee(transcript);
    }
}

package dev.docket.facts;

import dev.docket.inquiry.Inquiry;
import dev.docket.inquiry.Trace;

/** A question about one job. */
public abstract class JobQuestion<V> extends Inquiry<V> {
    JobQuestion(Trace trace) {
        super(trace);
    }

    public Job getJob() {
        return new Job(trace, Subjects.JOB);
    }

    public Cluster getCluster() {
        return new Cluster(trace);
    }
}

package dev.docket.facts;

import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Trace;

/** Is this job valid? Asked when it joins the queue. */
public final class Admission extends JobQuestion<Remarks> {
    private final Remarks.Builder rejections = new Remarks.Builder();

    public Admission(Trace trace) {
        super(trace);
    }

    /** The message should say what would be valid. */
    public void reject(String message) {
        rejections.add(trace.rule(), message);
    }

    @Override
    protected Remarks verdict() {
        return rejections.build();
    }
}

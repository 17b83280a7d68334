package dev.docket.facts;

import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Transcript;

/** Is this job valid? Asked when it joins the queue. */
public final class Admission extends JobQuestion<Remarks> {
    private final Remarks.Builder rejections = new Remarks.Builder();

    public Admission(Transcript transcript) {
        super(transcript);
    }

    /** The message should say what would be valid. */
    public void reject(String message) {
        rejections.add(transcript.rule(), message);
    }

    @Override
    protected Remarks verdict() {
        return rejections.build();
    }
}

package dev.docket.inquiry;

/** A question as the scheduler sees it: rules fire on it, and then it has a verdict. */
public abstract class Inquiry<V> {
    protected final Trace trace;

    protected Inquiry(Trace trace) {
        this.trace = trace;
    }

    /** Immutable, and drawn from nothing but what the rules said and the trace has recorded. */
    protected abstract V verdict();
}

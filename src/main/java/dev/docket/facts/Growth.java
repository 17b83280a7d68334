package dev.docket.facts;

import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Transcript;

/** May this running job gain a replica? Asked once no waiting job can use the room, in lanes that are open to it. */
public final class Growth extends JobQuestion<Ruling> {
    private final Ruling.Builder grows = new Ruling.Builder(transcript);

    public Growth(Transcript transcript) {
        super(transcript);
    }

    public void allow() {
        grows.sayYes();
    }

    /** Overrules {@link #allow}. */
    public void forbid() {
        grows.sayNo();
    }

    @Override
    protected Ruling verdict() {
        return grows.build();
    }
}

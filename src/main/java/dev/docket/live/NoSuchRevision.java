package dev.docket.live;

/** The revision asked for is not among those kept. */
public final class NoSuchRevision extends RuntimeException {
    NoSuchRevision(String message) {
        super(message);
    }
}

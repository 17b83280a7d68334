package dev.docket.group.state;

import dev.docket.model.Printable;

/** A call that a group turns down. Nothing has changed. */
public final class Denial extends RuntimeException {
    /** The kinds that a client may want to tell apart. */
    public enum Cause {
        MALFORMED,
        FORBIDDEN,
        NOT_FOUND,
        CONFLICT,
        GONE,
        TOO_LARGE,
        FULL,
        UNDECIDABLE,
        OVERLOADED
    }

    private final Cause kind;

    public Denial(Cause kind, String message) {
        super(message, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.kind = kind;
    }

    public static Denial noGroup(String name) {
        return new Denial(Cause.NOT_FOUND, "There is no group " + Printable.quoted(name) + ".");
    }

    public static Denial readOnly(String name, String mirrorOf) {
        return new Denial(
                Cause.FORBIDDEN,
                "Group %s is a read-only record of %s. Make the change in that cluster.".formatted(name, mirrorOf));
    }

    /** For one item of a list. The place is empty if there is no list. */
    public Denial at(String place) {
        return place.isEmpty() ? this : new Denial(kind, place + ": " + getMessage());
    }

    public Cause kind() {
        return kind;
    }
}

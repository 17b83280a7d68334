package dev.docket.document;

/** A scalar is not what it should be. The message goes on from the quoted value: "is not a number". */
public final class BadValue extends RuntimeException {
    public BadValue(String message) {
        super(message, null, false, false);
    }
}

package dev.docket.format;

/** A scalar is not what it should be. The message goes on from the quoted value: "is not a number". */
final class BadValue extends RuntimeException {
    BadValue(String message) {
        super(message, null, false, false);
    }
}

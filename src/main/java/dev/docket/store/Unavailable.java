package dev.docket.store;

import java.util.Objects;

/** The database did not do what was asked. If that was a commit, it may or may not have taken effect. */
public final class Unavailable extends RuntimeException {
    Unavailable(Throwable cause) {
        super(rootMessage(cause), cause, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }

    /** The drivers' outer messages quote whole statements, and with them users' data. */
    private static String rootMessage(Throwable thrown) {
        String message = thrown.getClass().getSimpleName();
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            message = Objects.requireNonNullElse(cause.getMessage(), message);
        }
        return message.lines().findFirst().orElse("");
    }
}

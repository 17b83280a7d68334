package dev.docket.store;

/** The database did not do what was asked. If that was a commit, it may or may not have taken effect. */
public final class Unavailable extends RuntimeException {
    Unavailable(Throwable cause) {
        super(rootMessage(cause), cause, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }

    /** The drivers' outer messages quote whole statements, and with them users' data. */
    private static String rootMessage(Throwable thrown) {
        Throwable root = thrown;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return String.valueOf(root.getMessage()).lines().findFirst().orElse("");
    }
}

package dev.docket.group;

import java.util.Locale;

/** Where a job is in its life. */
public enum JobStage {
    WAITING,
    RUNNING,
    STOPPING,
    FINISHED,
    CANCELLED,
    REJECTED;

    private final String word = name().toLowerCase(Locale.ROOT);

    /** As the API and the database spell it. */
    public String word() {
        return word;
    }

    boolean hasEnded() {
        return this == FINISHED || this == CANCELLED || this == REJECTED;
    }
}

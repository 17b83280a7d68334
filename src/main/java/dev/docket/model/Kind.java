package dev.docket.model;

import java.util.Locale;

/** What a job is for. */
public enum Kind {
    TASK,
    SERVICE,
    NOTEBOOK;

    private final String word = name().toLowerCase(Locale.ROOT);

    /** As snapshots and rules spell it. */
    public String word() {
        return word;
    }
}

package dev.docket.model;

/** A Kubernetes taint. A value that was left out is empty. */
public record Taint(String key, String value, Effect effect) {
    /** What a taint does to a job that does not tolerate it. */
    public enum Effect {
        NO_SCHEDULE,
        PREFER_NO_SCHEDULE,
        NO_EXECUTE
    }
}

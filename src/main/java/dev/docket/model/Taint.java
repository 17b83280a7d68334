package dev.docket.model;

/** A Kubernetes taint. A value that was left out is empty. */
public record Taint(String key, String value, Effect effect) {
    /** What a taint does to a job that does not tolerate it. */
    public enum Effect {
        NO_SCHEDULE("NoSchedule"),
        PREFER_NO_SCHEDULE("PreferNoSchedule"),
        NO_EXECUTE("NoExecute");

        private final String word;

        Effect(String word) {
            this.word = word;
        }

        /** As Kubernetes and snapshots spell it. */
        public String word() {
            return word;
        }
    }
}

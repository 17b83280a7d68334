package dev.docket.model;

/** Why a job does not run: a code for programs, which rules may add to, and a sentence for people. */
public record Reason(String code, String message) {
    public static final String NO_ROOM = "no-room";
    public static final String FRAGMENTED = "fragmented";
    public static final String HELD = "held";
    public static final String NEVER_FITS = "never-fits";
    public static final String QUOTA = "quota";
    public static final String AWAITING_VICTIMS = "awaiting-victims";
    public static final String PREEMPTED = "preempted";
    public static final String MOVED = "moved";
    public static final String ON_HOLD = "on-hold";
    public static final String LIMIT = "limit";
    public static final String INVALID_REQUEST = "invalid-request";
    public static final String RULE_FAILED = "rule-failed";
}

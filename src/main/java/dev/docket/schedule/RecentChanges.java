package dev.docket.schedule;

/** The nodes of one lane, the most recently changed first, so that an index catches up in time proportional to the change. */
final class RecentChanges {
    private static final int NONE = -1;

    private final int[] older;
    private final int[] newer;
    private final long[] changedAt;
    private int newest = NONE;
    private long time;

    RecentChanges(int size) {
        older = new int[size];
        newer = new int[size];
        changedAt = new long[size];
    }

    /** Counts the changes. */
    long time() {
        return time;
    }

    void touch(int position) {
        if (position != newest) {
            if (changedAt[position] > 0) {
                older[newer[position]] = older[position];
                if (older[position] != NONE) {
                    newer[older[position]] = newer[position];
                }
            }
            older[position] = newest;
            if (newest != NONE) {
                newer[newest] = position;
            }
            newest = position;
        }
        changedAt[position] = ++time;
    }

    int newest() {
        return newest;
    }

    /** The one that changed before it. */
    int before(int position) {
        return older[position];
    }

    /** False too past the oldest. */
    boolean isAfter(int position, long then) {
        return position != NONE && changedAt[position] > then;
    }
}

package dev.docket.schedule;

import java.util.function.IntConsumer;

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

    void forEachSince(long then, IntConsumer action) {
        for (int position = newest; position != NONE && changedAt[position] > then; position = older[position]) {
            action.accept(position);
        }
    }
}

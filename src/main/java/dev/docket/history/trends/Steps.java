package dev.docket.history.trends;

import java.util.Arrays;

/** A value that changes in steps. It is 0 before the first. Times are in milliseconds. */
final class Steps {
    /** Is told of a time for which the value stays the same. */
    interface Piece {
        void accept(long from, long to, double value);
    }

    private long[] times = new long[1];
    private double[] values = new double[1];
    private int size;

    /** Time never runs back. Of the values that one instant has, the last counts. */
    void set(long time, double value) {
        if (size > 0 && times[size - 1] == time) {
            size--;
        }
        if (value == last()) {
            return;
        }
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        times[size] = time;
        values[size++] = value;
    }

    void add(long time, double amount) {
        set(time, last() + amount);
    }

    /** Gives the pieces between two times that are not 0. */
    void between(long from, long to, Piece each) {
        for (int i = 0; i < size && times[i] < to; i++) {
            long begin = Math.max(from, times[i]);
            long end = i + 1 < size ? Math.min(to, times[i + 1]) : to;
            if (begin < end && values[i] != 0) {
                each.accept(begin, end, values[i]);
            }
        }
    }

    int capacity() {
        return times.length;
    }

    private double last() {
        return size == 0 ? 0 : values[size - 1];
    }
}

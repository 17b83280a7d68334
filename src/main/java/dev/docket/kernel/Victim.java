package dev.docket.kernel;

import java.util.Comparator;

/** A running job that may be evicted, or one replica that it may lose, with what the rules say that is worth. */
public record Victim(int job, int replica, double importance, Rank cost) {
    public static final int WHOLE = -1;

    public static final Comparator<Victim> IN_SNAPSHOT_ORDER =
            Comparator.comparingInt(Victim::job).thenComparingInt(Victim::replica);
    public static final Comparator<Victim> LEAST_FIRST = (a, b) -> {
        int order = Double.compare(a.importance, b.importance);
        return order != 0 ? order : a.cost.compareTo(b.cost);
    };

    public Victim(int job, double importance, Rank cost) {
        this(job, WHOLE, importance, cost);
    }

    public boolean isWhole() {
        return replica == WHOLE;
    }

    public boolean covers(Booking booking) {
        return job == booking.job() && (isWhole() || replica == booking.replica());
    }

    static long key(int job, int replica) {
        return ((long) job << Integer.SIZE) + replica + 1;
    }
}

package dev.docket.kernel;

import java.util.ArrayList;
import java.util.List;

/**
 * Changes to a ledger that stand or fall together: closing it takes back whatever has not been committed. Once it has
 * refused a replica it cannot commit, so no gang starts in part and no victim goes for a job that does not start.
 */
public final class Transaction implements AutoCloseable {
    private final Ledger ledger;
    private final int checkpoint;
    private final int depth;
    private boolean refused;
    private boolean ended;

    Transaction(Ledger ledger, int checkpoint, int depth) {
        this.ledger = ledger;
        this.checkpoint = checkpoint;
        this.depth = depth;
    }

    /** Books a replica. False unless it fits the node, on exactly these devices, and beside the other replicas. */
    public boolean allocate(Booking booking) {
        boolean fits = FitCheck.takes(ledger.node(booking.node()), booking) && !conflicts(booking);
        if (fits) {
            adopt(booking);
        }
        refused |= !fits;
        return fits;
    }

    /** A replica that needs another of these to be there first, as for an affinity, is booked after it. */
    public boolean allocate(List<Booking> replicas) {
        List<Booking> later = new ArrayList<>(0);
        for (Booking replica : replicas) {
            if (conflicts(replica)) {
                later.add(replica);
            } else if (!allocate(replica)) {
                return false;
            }
        }
        refused |= !later.isEmpty() && later.size() == replicas.size();
        return later.isEmpty() || (later.size() < replicas.size() && allocate(later));
    }

    /** Records a replica that has its place already, whether or not it fits. */
    public void adopt(Booking booking) {
        requireOpen();
        ledger.add(booking);
    }

    /** Takes the victims off their nodes, and answers the bookings that they had. */
    public List<Booking> evict(List<Victim> victims) {
        requireOpen();
        return victims.isEmpty() ? List.of() : ledger.remove(victims);
    }

    /** Frees all that a job has booked or reserved. */
    public void release(int job) {
        evict(List.of(Victim.leaving(job, Victim.WHOLE)));
    }

    /** Keeps a place for when the victims have stopped. False unless the replicas would fit there without them. */
    public boolean reserve(List<Booking> replicas, List<Victim> victims) {
        List<Booking> leaving = evict(victims);
        try (Transaction trial = ledger.begin()) {
            refused |= !trial.allocate(replicas);
        }
        replicas.forEach(booking -> adopt(booking.in(Booking.Phase.RESERVED)));
        leaving.forEach(booking -> adopt(booking.in(Booking.Phase.LEAVING)));
        return !refused;
    }

    /** Keeps the changes: for good, or inside another transaction for as long as that one keeps them. */
    public void commit() {
        requireOpen();
        if (refused) {
            throw new IllegalStateException("a replica does not fit where it was put");
        }
        ended = true;
        ledger.end(depth, checkpoint, true);
    }

    @Override
    public void close() {
        if (!ended) {
            ended = true;
            ledger.end(depth, checkpoint, false);
        }
    }

    private boolean conflicts(Booking booking) {
        return ledger.neighbours().conflict(booking.job(), booking.request(), ledger.node(booking.node())) != null;
    }

    private void requireOpen() {
        if (ended) {
            throw new IllegalStateException("the transaction has ended");
        }
    }
}

package dev.docket.kernel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** What is booked where. A job starts whole or not at all, and victims go only in the step that gives it their room. */
public final class Ledger {
    /** Proposes where replicas go. The ledger trusts none of it. */
    @FunctionalInterface
    public interface Chooser {
        /** A place for the replica at this position in the gang, or null if there is none. */
        @Nullable
        Spot choose(int replica);
    }

    /** A node and devices on it. */
    public record Spot(int node, DeviceSet devices) {}

    private final NodeState[] nodes;
    private final List<List<Booking>> bookings;
    private final IntConsumer onChange;
    private final List<NodeState> undoLog = new ArrayList<>();
    private final List<Integer> setAside = new ArrayList<>();

    /** {@code onChange} is told the index of each node that changes, in a trial too. */
    public Ledger(List<NodeState> nodes, int jobs, IntConsumer onChange) {
        this.nodes = nodes.toArray(NodeState[]::new);
        this.bookings = new ArrayList<>(Collections.nCopies(jobs, List.of()));
        this.onChange = onChange;
    }

    public NodeState node(int index) {
        return nodes[index];
    }

    /** Where a job is; while it is being placed, its replicas so far. */
    public List<Booking> bookingsOf(int job) {
        return Collections.unmodifiableList(bookings.get(job));
    }

    /** Records a replica that has its place already, whether or not it fits. */
    public void adopt(Booking booking) {
        if (bookings.get(booking.job()).isEmpty()) {
            bookings.set(booking.job(), new ArrayList<>(1));
        }
        bookings.get(booking.job()).add(booking);
        replace(nodes[booking.node()].with(booking));
    }

    /** Evicts the victims and books every replica, or changes nothing and answers false. */
    public boolean start(int job, List<Ask> replicas, List<Victim> victims, Chooser chooser) {
        return attempt(job, replicas, victims, chooser, true);
    }

    /** Like {@link #start}, but the victims stay until they have stopped, and the room is only kept for the job. */
    public boolean reserve(int job, List<Ask> replicas, List<Victim> victims, Chooser chooser) {
        List<Booking> leaving = victims.stream()
                .flatMap(victim -> bookings.get(victim.job()).stream())
                .toList();
        if (!start(job, replicas, victims, chooser)) {
            return false;
        }
        remove(job).forEach(booking -> adopt(booking.in(Booking.Phase.RESERVED)));
        leaving.forEach(booking -> adopt(booking.in(Booking.Phase.LEAVING)));
        return true;
    }

    /** Makes one more job known, with the next index. */
    public void addJob() {
        bookings.add(List.of());
    }

    /** Frees the room of a job that has ended. */
    public void end(int job) {
        remove(job);
    }

    /** Has a job's nodes looked at afresh, as if they had changed. */
    public void renew(int job) {
        remove(job).forEach(this::adopt);
    }

    /** Gives up the room that is kept for a job. */
    public void release(int job) {
        if (bookings.get(job).stream().anyMatch(booking -> booking.phase() != Booking.Phase.RESERVED)) {
            throw new IllegalStateException("job " + job + " is running");
        }
        remove(job);
    }

    /** What {@link #start} would answer. */
    public boolean wouldStart(int job, List<Ask> replicas, List<Victim> victims, Chooser chooser) {
        return attempt(job, replicas, victims, chooser, false);
    }

    /** Takes a job off its nodes until the trial that is under way ends. For a chooser of {@link #wouldStart}. */
    public void setAside(int job) {
        if (bookings.get(job).isEmpty()) {
            throw new IllegalStateException("job " + job + " is not running");
        }
        for (Booking booking : bookings.get(job)) {
            change(nodes[booking.node()].without(other -> other == job));
        }
        setAside.add(job);
    }

    private boolean attempt(int job, List<Ask> replicas, List<Victim> victims, Chooser chooser, boolean keep) {
        if (!bookings.get(job).isEmpty()) {
            throw new IllegalStateException("job " + job + " is booked already");
        }
        boolean kept = false;
        try {
            victims.forEach(victim -> setAside(victim.job()));
            boolean whole = place(job, replicas, chooser);
            kept = whole && keep;
            return whole;
        } finally {
            if (kept) {
                commit(job);
            } else {
                rollBack(job);
            }
            undoLog.clear();
            setAside.clear();
        }
    }

    private boolean place(int job, List<Ask> replicas, Chooser chooser) {
        List<Booking> placed = new ArrayList<>(1);
        bookings.set(job, placed);
        for (Ask ask : replicas) {
            Spot spot = chooser.choose(placed.size());
            if (spot == null) {
                return false;
            }
            NodeState node = nodes[spot.node()];
            if (node.shortfall(job, ask) != null || !node.canGive(ask, spot.devices())) {
                throw new IllegalArgumentException(
                        "devices " + spot.devices() + " of " + node.spec().name() + " cannot take the replica");
            }
            Booking booking = new Booking(job, ask, spot.node(), spot.devices());
            placed.add(booking);
            change(node.with(booking));
        }
        return true;
    }

    private void commit(int job) {
        setAside.forEach(victim -> bookings.set(victim, List.of()));
        // A node that was closed to this job's other replicas is open to the next job's.
        bookings.get(job).forEach(booking -> onChange.accept(booking.node()));
    }

    private void rollBack(int job) {
        bookings.set(job, List.of());
        for (int i = undoLog.size() - 1; i >= 0; i--) {
            replace(undoLog.get(i));
        }
    }

    private List<Booking> remove(int job) {
        List<Booking> removed = bookings.set(job, List.of());
        removed.forEach(booking -> replace(nodes[booking.node()].without(other -> other == job)));
        return removed;
    }

    private void change(NodeState node) {
        undoLog.add(nodes[node.index()]);
        replace(node);
    }

    private void replace(NodeState node) {
        nodes[node.index()] = node;
        onChange.accept(node.index());
    }
}

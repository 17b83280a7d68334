package dev.docket.kernel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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
    private final List<Victim> setAside = new ArrayList<>();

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

    public List<Booking> copyOfBookings(int job) {
        List<Booking> own = bookings.get(job);
        return own.size() == 1 ? List.of(own.get(0)) : List.copyOf(own);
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
                .flatMap(victim -> bookings.get(victim.job()).stream().filter(victim::covers))
                .distinct()
                .toList();
        if (!start(job, replicas, victims, chooser)) {
            return false;
        }
        remove(job).forEach(booking -> adopt(booking.in(Booking.Phase.RESERVED)));
        leaving.forEach(booking -> adopt(booking.in(Booking.Phase.LEAVING)));
        return true;
    }

    /** Books one more replica of a job that is running. */
    public void grow(int job, Ask ask, Spot spot) {
        if (bookings.get(job).isEmpty()) {
            throw new IllegalStateException("job " + job + " is not running");
        }
        int last = bookings.get(job).stream().mapToInt(Booking::replica).max().orElseThrow();
        adopt(checked(job, last + 1, ask, spot));
    }

    /** Works as if a place were reserved for the time when these jobs have left. The work must book nothing. */
    public <T> T whileReserved(List<Booking> place, List<Victim> leaving, Supplier<T> work) {
        Predicate<Booking> leaves = Victim.coveredBy(leaving);
        List<NodeState> before = new ArrayList<>();
        place.stream().collect(Collectors.groupingBy(Booking::node)).forEach((node, here) -> {
            before.add(nodes[node]);
            replace(nodes[node].reserving(here, leaves));
        });
        try {
            return work.get();
        } finally {
            before.forEach(this::replace);
        }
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

    /** Tells of a job's nodes, which fit its own further replicas differently than they do other jobs'. */
    public void touch(int job) {
        bookings.get(job).forEach(booking -> onChange.accept(booking.node()));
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

    /** Takes a victim off its nodes until the trial that is under way ends. For a chooser of {@link #wouldStart}. */
    public void setAside(Victim victim) {
        if (bookings.get(victim.job()).isEmpty()) {
            throw new IllegalStateException("job " + victim.job() + " is not running");
        }
        for (Booking booking : bookings.get(victim.job())) {
            if (victim.covers(booking)) {
                change(nodes[booking.node()].without(victim::covers));
            }
        }
        setAside.add(victim);
    }

    private boolean attempt(int job, List<Ask> replicas, List<Victim> victims, Chooser chooser, boolean keep) {
        if (!bookings.get(job).isEmpty()) {
            throw new IllegalStateException("job " + job + " is booked already");
        }
        boolean kept = false;
        try {
            victims.forEach(this::setAside);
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
            Booking booking = checked(job, placed.size(), ask, spot);
            placed.add(booking);
            change(nodes[spot.node()].with(booking));
        }
        return true;
    }

    private Booking checked(int job, int replica, Ask ask, Spot spot) {
        NodeState node = nodes[spot.node()];
        if (node.shortfall(job, ask) != null || !node.canGive(ask, spot.devices())) {
            throw new IllegalArgumentException(
                    "devices " + spot.devices() + " of " + node.spec().name() + " cannot take the replica");
        }
        return new Booking(job, replica, ask, spot.node(), spot.devices());
    }

    private void commit(int job) {
        for (Victim victim : setAside) {
            bookings.set(
                    victim.job(),
                    bookings.get(victim.job()).stream()
                            .filter(booking -> !victim.covers(booking))
                            .collect(Collectors.toCollection(ArrayList::new)));
        }
        // A node that was closed to this job's other replicas is open to the next job's.
        touch(job);
    }

    private void rollBack(int job) {
        bookings.set(job, List.of());
        for (int i = undoLog.size() - 1; i >= 0; i--) {
            replace(undoLog.get(i));
        }
    }

    private List<Booking> remove(int job) {
        List<Booking> removed = bookings.set(job, List.of());
        removed.forEach(booking -> replace(nodes[booking.node()].without(other -> other.job() == job)));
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

package dev.docket.schedule.placement;

import dev.docket.kernel.FitCheck;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the fewest domains of a wish's last label that hold its replicas between them. */
final class FewestDomains {
    /** The roomiest domains will do for alike replicas without segments. For others, it tries so many sets of fewer domains. */
    private static final int MOST_TRIALS = 256;

    /** Bounds the depth of the recursion. */
    private static final int MOST_IN_A_SET = 256;

    /** The nodes of one domain that have room, and for how many replicas. */
    private static final class Room {
        static final Comparator<Room> ROOMIEST_FIRST =
                Comparator.comparingLong((Room room) -> -room.places).thenComparing(room -> room.name);

        final String name;

        final List<NodeState> nodes = new ArrayList<>();
        long places;

        Room(String name) {
            this.name = name;
        }
    }

    private final Placer placer;
    private final JobState job;
    private final Network.Wish wish;
    private int trials;

    FewestDomains(Placer placer, JobState job, Network.Wish wish) {
        this.placer = placer;
        this.job = job;
        this.wish = wish;
    }

    /** The plan that needs the fewest, confined to them. Null if none fits on nodes that have the label. */
    @Nullable Plan confine(List<Plan> plans, List<Victim> without) {
        Plan best = null;
        int fewest = Integer.MAX_VALUE;
        try (Transaction trial = placer.ledger.begin()) {
            trial.evict(without);
            for (Plan plan : plans) {
                for (Plan variant : placer.variantsOf(plan).values()) {
                    List<Room> found = placer.room.holdsEachRole(job, variant) ? fewest(variant, fewest) : null;
                    if (found != null) {
                        best = confined(variant, found);
                        fewest = found.size();
                    }
                }
            }
        }
        return best;
    }

    /** Null unless they are fewer than {@code rival}. */
    private @Nullable List<Room> fewest(Plan plan, int rival) {
        List<Room> all = rooms(plan);
        long needed = plan.replicas.stream()
                .filter(shape -> wish.roles().include(shape.request))
                .count();
        int least = 0;
        for (long places = 0; places < needed && least < all.size(); least++) {
            places += all.get(least).places;
        }
        List<Room> best = null;
        for (int low = least, high = Math.min(all.size(), rival - 1), count = low;
                low <= high;
                count = (low + high) >>> 1) {
            if (fits(plan, all.subList(0, count))) {
                best = all.subList(0, count);
                high = count - 1;
            } else {
                low = count + 1;
            }
        }
        trials = MOST_TRIALS;
        for (int count = least;
                count < (best == null ? Math.min(all.size(), rival) : best.size())
                        && count <= MOST_IN_A_SET
                        && trials > 0;
                count++) {
            List<Room> some = new ArrayList<>();
            best = pick(plan, all, 0, count, needed, some) ? some : best;
        }
        return best == null || best.isEmpty() ? null : withTightestLast(plan, all, best, needed);
    }

    /** Adds so many of the domains from this position on to those taken, if the plan then fits. */
    private boolean pick(Plan plan, List<Room> all, int from, int count, long lacking, List<Room> taken) {
        if (count == 0) {
            return lacking <= 0 && trials-- > 0 && fits(plan, taken);
        }
        for (int at = from;
                at + count <= all.size() && trials > 0 && placesOf(all.subList(at, at + count)) >= lacking;
                at++) {
            taken.add(all.get(at));
            if (pick(plan, all, at + 1, count - 1, lacking - all.get(at).places, taken)) {
                return true;
            }
            taken.remove(taken.size() - 1);
        }
        return false;
    }

    /** What is left over for the last domain need not break into a large one. */
    private List<Room> withTightestLast(Plan plan, List<Room> all, List<Room> found, long needed) {
        List<Room> tighter = new ArrayList<>(found.subList(0, found.size() - 1));
        long lacking = needed - placesOf(tighter);
        Room last = found.get(found.size() - 1);
        all.stream()
                .filter(room -> room.places >= lacking && room.places < last.places && !tighter.contains(room))
                .min(Comparator.comparingLong(room -> room.places))
                .ifPresent(tighter::add);
        return tighter.size() == found.size() && fits(plan, tighter) ? tighter : found;
    }

    private List<Room> rooms(Plan plan) {
        String label = wish.labels().get(wish.labels().size() - 1);
        Map<String, Room> byValue = new HashMap<>();
        for (Plan.Role role : plan.roles) {
            ReplicaShape shape = role.shape();
            if (wish.roles().include(shape.request)) {
                placer.room.anyWithRoom(job, shape.allowed, shape.request, node -> {
                    String value = node.spec().labels().get(label);
                    if (value != null) {
                        Room room = byValue.computeIfAbsent(value, Room::new);
                        room.nodes.add(node);
                        room.places += FitCheck.capacity(node, job.index(), shape.request, role.replicas());
                    }
                    return false;
                });
            }
        }
        return byValue.values().stream().sorted(Room.ROOMIEST_FIRST).toList();
    }

    private boolean fits(Plan plan, List<Room> rooms) {
        return placer.fits(job, confined(plan, rooms));
    }

    private Plan confined(Plan plan, List<Room> rooms) {
        return plan.confining(
                wish.roles(), placer.cluster.inventory().poolOf(rooms.stream().flatMap(room -> room.nodes.stream())));
    }

    private static long placesOf(List<Room> rooms) {
        return rooms.stream().mapToLong(room -> room.places).sum();
    }
}

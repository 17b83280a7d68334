package dev.docket.schedule.placement;

import dev.docket.kernel.FitCheck;
import dev.docket.kernel.ResourceRequest;
import dev.docket.kernel.Transaction;
import dev.docket.model.RuleFault;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import dev.docket.state.node.NetworkDomain;
import dev.docket.state.node.NodePool;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Places a plan whose segments or roles each need a domain. Each part in turn takes its best domain, which finds a place for alike
 * replicas if there is one. For unlike replicas it then tries the other ways to give each segment a domain.
 */
public final class SegmentSearch {
    private static final int MOST_STEPS = 50_000;

    /** Once a search has given up, the searches for the same gang among other victims get this fraction of the steps. */
    private static final int AFTER_GIVING_UP = 100;

    /** Bounds the depth of the recursion. */
    private static final int MOST_SEGMENTS = 256;

    /**
     * The first replicas that find no place.
     *
     * @param tie null if they need no domain
     * @param placed how many others have been booked
     */
    public record Stuck(Plan part, Network.@Nullable Tie tie, int placed) {}

    private record Segment(Network.Tie tie, List<Integer> positions) {}

    private final Placer placer;
    private final JobState job;
    private final Plan plan;
    private final Choice[] chosen;
    private final Set<String> rules = new LinkedHashSet<>();
    private @Nullable RuleFault fault;
    private int steps;

    public SegmentSearch(Placer placer, JobState job, Plan plan) {
        this.placer = placer;
        this.job = job;
        this.plan = plan;
        this.chosen = new Choice[plan.replicas.size()];
    }

    /** For a plan that does not fit: books the parts that do, in the caller's transaction. */
    public Stuck bookUntilStuck(Transaction trial) {
        return Objects.requireNonNullElse(
                bookInTurn(trial, Effort.ANY_PLACE), new Stuck(plan.under(Network.NONE), null, 0));
    }

    /** Null if it finds no place. Whatever the rules on domains say, it finds one if a check of whether the plan fits does. */
    @Nullable Assignment find(Effort effort) {
        boolean found = fitsInTurn(effort)
                || (effort.anyArrangement()
                        && ((effort.ranked() && fitsInTurn(Effort.ANY_PLACE))
                                || ((plan.hasUnlikeReplicas() || plan.isConstrained()) && search())));
        return found ? new Assignment(plan, List.of(chosen), List.copyOf(rules), fault) : null;
    }

    private boolean fitsInTurn(Effort effort) {
        rules.clear();
        fault = null;
        try (Transaction trial = placer.ledger.begin()) {
            if (bookInTurn(trial, effort) != null) {
                return false;
            }
        }
        return holdsInOrder();
    }

    /** Affinity and spread hold in an order, so the places must hold in that in which the kernel will book them. */
    private boolean holdsInOrder() {
        try (Transaction trial = placer.ledger.begin()) {
            return !plan.needsOthers()
                    || trial.allocate(new Assignment(plan, List.of(chosen), List.of()).bookings(job));
        }
    }

    /** Null if it has booked them all. */
    private @Nullable Stuck bookInTurn(Transaction trial, Effort effort) {
        List<Network.Part> parts = plan.network.parts(plan.replicas);
        if (parts == null) {
            return new Stuck(plan.under(Network.NONE), null, 0);
        }
        int before = placer.ledger.bookingsOf(job.index()).size();
        BitSet placed = new BitSet();
        for (Network.Part part : parts) {
            Plan its = plan.of(shapesAt(part.positions()), part.network());
            Assignment found = new DomainChoice(placer, job, effort, part.left())
                    .best(List.of(its), 0, effort.ranked() ? DomainChoice.FEW_TIES : 0);
            if (found == null) {
                return new Stuck(its, part.tie(), placed.cardinality());
            }
            keep(part.positions(), found);
            for (int position : part.positions()) {
                trial.allocate(chosen[position].booking(job, before + position, plan.replicas.get(position)));
                placed.set(position);
            }
        }
        List<Integer> others = IntStream.range(0, chosen.length)
                .filter(position -> !placed.get(position))
                .boxed()
                .toList();
        if (others.isEmpty()) {
            return null;
        }
        Plan rest = plan.of(shapesAt(others), Network.NONE);
        return keep(others, placer.arranger.arrange(job, rest, effort, 0))
                ? null
                : new Stuck(rest, null, placed.cardinality());
    }

    private boolean search() {
        List<Segment> segments = plan.network.ties().stream()
                .flatMap(tie -> tie.segments(plan.replicas).stream().map(positions -> new Segment(tie, positions)))
                .toList();
        if (!plan.network.ties().stream().allMatch(this::hasDomainsEnough)) {
            return false;
        }
        steps = segments.size() > MOST_SEGMENTS
                ? 0
                : MOST_STEPS / (placer.arranger.gaveUpOn(plan) ? AFTER_GIVING_UP : 1);
        boolean found = searchFrom(segments, 0, 0, plan.replicas);
        if (!found && steps < 0) {
            placer.arranger.giveUpOn(plan);
        }
        return found;
    }

    /** Gives this segment and the later ones their domains. {@code shapes} are confined to those of the earlier ones. */
    private boolean searchFrom(List<Segment> segments, int next, int firstDomain, List<ReplicaShape> shapes) {
        Map<ReplicaShape, List<Integer>> byShape = IntStream.range(0, shapes.size())
                .boxed()
                .collect(Collectors.groupingBy(shapes::get, LinkedHashMap::new, Collectors.toList()));
        List<Integer> positions =
                byShape.values().stream().flatMap(List::stream).toList();
        Plan confined = plan.of(positions.stream().map(shapes::get).toList(), Network.NONE);
        steps -= shapes.size();
        if (steps < 0 || !placer.room.holdsEachRole(job, confined) || !placer.room.holdsByCount(job, confined)) {
            return false;
        }
        if (next == segments.size()) {
            return keep(positions, placer.arranger.arrange(job, confined, Effort.ANY_PLACE, 0)) && holdsInOrder();
        }
        Segment segment = segments.get(next);
        // It makes no difference which of two alike segments gets which domain.
        boolean twin = next + 1 < segments.size()
                && segments.get(next + 1).tie().equals(segment.tie())
                && shapesAt(segments.get(next + 1).positions()).equals(shapesAt(segment.positions()));
        List<DomainIndex.Entry> domains = placer.room.domains(
                        plan.replicas.get(segment.positions().get(0)),
                        segment.tie().labels())
                .byName;
        for (int at = firstDomain; at < domains.size() && steps >= 0; at++) {
            List<ReplicaShape> narrower = new ArrayList<>(shapes);
            for (int position : segment.positions()) {
                narrower.set(position, shapes.get(position).within(domains.get(at).nodes));
            }
            if (searchFrom(segments, next + 1, twin ? at : 0, narrower)) {
                return true;
            }
        }
        return false;
    }

    /** False if the domains have too few places for the tie's segments, even if every replica were as small as the smallest. */
    private boolean hasDomainsEnough(Network.Tie tie) {
        List<Plan.Role> members = plan.roles.stream()
                .filter(role -> tie.roles().include(role.shape().request))
                .toList();
        if (members.isEmpty()) {
            return true;
        }
        ResourceRequest least = members.stream()
                .map(role -> role.shape().request)
                .reduce(ResourceRequest::atMost)
                .orElseThrow();
        int replicas = members.stream().mapToInt(Plan.Role::replicas).sum();
        int size = Math.min(replicas, tie.segmentSize());
        Map<NetworkDomain, Long> places = new HashMap<>();
        members.stream()
                .map(role -> role.shape().allowed)
                .distinct()
                .flatMapToInt(NodePool::nodes)
                .distinct()
                .mapToObj(placer.ledger::node)
                .forEach(node -> {
                    NetworkDomain domain = NetworkDomain.of(node.spec(), tie.labels());
                    if (domain != null) {
                        places.merge(domain, (long) FitCheck.capacity(node, job.index(), least, replicas), Long::sum);
                    }
                });
        return places.values().stream().mapToLong(count -> count / size).sum() >= replicas / size;
    }

    /** False if nothing was found. */
    private boolean keep(List<Integer> positions, @Nullable Assignment found) {
        for (int i = 0; found != null && i < positions.size(); i++) {
            chosen[positions.get(i)] = found.choices().get(i);
        }
        if (found != null) {
            rules.addAll(found.rules());
            fault = fault != null ? fault : found.domainFault();
        }
        return found != null;
    }

    private List<ReplicaShape> shapesAt(List<Integer> positions) {
        return positions.stream().map(plan.replicas::get).toList();
    }
}

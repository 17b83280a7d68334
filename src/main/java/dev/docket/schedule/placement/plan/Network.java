package dev.docket.schedule.placement.plan;

import dev.docket.inquiry.Verdict;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.JobSpec;
import dev.docket.model.Topology;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the rules ask of the network between a plan's replicas.
 *
 * @param ties what must hold, the widest first
 * @param wishes what is preferred, the job's before its roles'
 */
public record Network(List<Tie> ties, List<Wish> wishes) {
    public static final Network NONE = new Network(List.of(), List.of());

    /** Some of a job's roles by name, or all of them if there are no names. */
    public record Roles(Set<String> names) {
        static final Roles ALL = new Roles(Set.of());

        public boolean include(ResourceRequest replica) {
            return names.isEmpty() || names.contains(replica.role());
        }

        private boolean include(Roles others) {
            return names.isEmpty() || (!others.names.isEmpty() && names.containsAll(others.names));
        }

        private int breadth() {
            return names.isEmpty() ? Integer.MAX_VALUE : names.size();
        }
    }

    /** The replicas of some roles, taken in order, form segments of which each stays in one domain of the labels. */
    public record Tie(Roles roles, int segmentSize, List<String> labels) {
        static final int UNSPLIT = Integer.MAX_VALUE;

        private static final Comparator<Tie> WIDEST_FIRST =
                Comparator.comparingInt((Tie tie) -> -tie.segmentSize).thenComparingInt(tie -> -tie.roles.breadth());

        public boolean isSplit() {
            return segmentSize != UNSPLIT;
        }

        /** The positions of each segment's replicas. The last segment may be short. */
        public List<List<Integer>> segments(List<ReplicaShape> replicas) {
            List<List<Integer>> segments = new ArrayList<>();
            for (int position = 0, members = 0; position < replicas.size(); position++) {
                if (roles.include(replicas.get(position).request)) {
                    if (members++ % segmentSize == 0) {
                        segments.add(new ArrayList<>());
                    }
                    segments.get(segments.size() - 1).add(position);
                }
            }
            return segments;
        }

        private boolean holdsAll() {
            return !isSplit() && roles.equals(Roles.ALL);
        }
    }

    /** The replicas of some roles had better share a domain. The labels come tightest first. */
    public record Wish(Roles roles, List<String> labels) {}

    /**
     * Replicas that go into one domain together, and can be placed as a job of their own.
     *
     * @param left how many such segments are still to place, with this one
     */
    public record Part(Tie tie, List<Integer> positions, Network network, int left) {}

    /**
     * A role that has segments of its own stands outside the job's. So does one with labels of its own, and every role of an elastic
     * job, where the job has segments: its replicas could not otherwise be kept together, or be added and taken in whole segments.
     */
    public static Network of(JobSpec job, Verdict.Gang gang) {
        if (gang.job().equals(Topology.NONE) && gang.roles().isEmpty()) {
            return NONE;
        }
        Topology all = gang.job();
        List<Wish> wishes = new ArrayList<>();
        wishes.add(new Wish(Roles.ALL, all.preferWithin()));
        job.roles()
                .forEach(role -> wishes.add(
                        new Wish(roles(job, List.of(role)), gang.of(role).preferWithin())));
        wishes.removeIf(wish -> wish.labels().isEmpty());

        Network network = new Network(List.of(), List.copyOf(wishes));
        List<JobSpec.Role> together = new ArrayList<>();
        for (JobSpec.Role role : job.roles()) {
            Topology own = gang.of(role);
            boolean apart = all.segmentSize() == null
                    ? own.segmentSize() != null && own.keepWithin().isEmpty()
                    : own.segmentSize() != null || !own.keepWithin().isEmpty() || gang.elastic();
            network = network.and(tie(job, List.of(role), gang.segmentSize(role), own.keepWithin()));
            if (apart) {
                network = network.and(tie(job, List.of(role), gang.segmentSize(role), all.keepWithin()));
            } else {
                together.add(role);
            }
        }
        return together.isEmpty() ? network : network.and(tie(job, together, all.segmentSize(), all.keepWithin()));
    }

    /** The labels of the domain that must hold all the replicas; empty if there is none. */
    public List<String> aroundAll() {
        return ties.isEmpty() || !ties.get(0).holdsAll()
                ? List.of()
                : ties.get(0).labels();
    }

    /** Whether segments or roles need domains of their own. */
    public boolean choosesInside() {
        return !inside().ties.isEmpty();
    }

    /** What is left to hold inside that domain. */
    Network inside() {
        return aroundAll().isEmpty() ? this : new Network(ties.subList(1, ties.size()), wishes);
    }

    /** With one label of a wish made a demand. */
    public Network granting(Wish wish, String label) {
        return and(new Tie(wish.roles(), Tie.UNSPLIT, List.of(label)));
    }

    /** The parts that no wider tie holds. Null if two ties cross, so that neither can be placed inside the other. */
    public @Nullable List<Part> parts(List<ReplicaShape> replicas) {
        List<Part> parts = new ArrayList<>();
        List<Tie> open = new ArrayList<>(ties);
        BitSet taken = new BitSet();
        while (!open.isEmpty()) {
            Tie tie = open.remove(0);
            List<Tie> nested = new ArrayList<>(List.of(new Tie(Roles.ALL, Tie.UNSPLIT, tie.labels())));
            open.removeIf(other -> !tie.isSplit() && tie.roles().include(other.roles()) && nested.add(other));
            List<List<Integer>> segments = tie.segments(replicas);
            for (int i = 0; i < segments.size(); i++) {
                if (segments.get(i).stream().anyMatch(taken::get)) {
                    return null;
                }
                segments.get(i).forEach(taken::set);
                parts.add(new Part(tie, segments.get(i), new Network(nested, List.of()), segments.size() - i));
            }
        }
        parts.sort(Comparator.comparingInt(part -> part.positions().get(0)));
        // Roles that are each one segment, of one size and in the same labels, are as the segments of one role.
        Map<List<Object>, Integer> later = new HashMap<>();
        for (int i = parts.size() - 1; i >= 0; i--) {
            Part part = parts.get(i);
            int alike =
                    later.merge(List.of(part.tie().labels(), part.positions().size()), 1, Integer::sum);
            parts.set(i, new Part(part.tie(), part.positions(), part.network(), Math.max(part.left(), alike)));
        }
        return parts;
    }

    /** Ties over the same segments become one, with the new labels first. */
    private Network and(Tie tie) {
        if (tie.labels().isEmpty()) {
            return this;
        }
        List<String> labels = new ArrayList<>(tie.labels());
        List<Tie> all = new ArrayList<>(ties.size() + 1);
        for (Tie other : ties) {
            if (other.roles().equals(tie.roles()) && other.segmentSize() == tie.segmentSize()) {
                other.labels().stream()
                        .filter(label -> !tie.labels().contains(label))
                        .forEach(labels::add);
            } else {
                all.add(other);
            }
        }
        all.add(new Tie(tie.roles(), tie.segmentSize(), labels));
        all.sort(Tie.WIDEST_FIRST);
        return new Network(all, wishes);
    }

    private static Tie tie(JobSpec job, List<JobSpec.Role> roles, @Nullable Integer size, List<String> labels) {
        int replicas = roles.stream().mapToInt(JobSpec.Role::replicas).sum();
        return new Tie(roles(job, roles), size == null || size >= replicas ? Tie.UNSPLIT : size, labels);
    }

    private static Roles roles(JobSpec job, List<JobSpec.Role> some) {
        return some.size() == job.roles().size()
                ? Roles.ALL
                : new Roles(some.stream().map(JobSpec.Role::name).collect(Collectors.toUnmodifiableSet()));
    }
}

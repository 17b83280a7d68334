package dev.docket.property;

import dev.docket.model.JobSpec;
import dev.docket.model.JobSpec.Role;
import dev.docket.model.NodeSpec;
import dev.docket.model.Resources;
import dev.docket.model.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Lets jqwik cut a failing snapshot down, one job, node or detail at a time, to one that a person can read. */
record ShrinkableSnapshot(Snapshot value) implements Shrinkable<Snapshot> {

    static Arbitrary<Snapshot> arbitrary() {
        return Arbitraries.fromGenerator(random -> new ShrinkableSnapshot(new RandomClusters(new Dice(random)).next()));
    }

    @Override
    public ShrinkingDistance distance() {
        return ShrinkingDistance.of(SnapshotYaml.of(value).length());
    }

    @Override
    public Stream<Shrinkable<Snapshot>> shrink() {
        Stream<Snapshot> simplerJobs =
                edits(value.jobs(), job -> true, ShrinkableSnapshot::simpler).map(jobs -> with(value.nodes(), jobs));
        Stream<Snapshot> simplerNodes =
                edits(value.nodes(), this::isIdle, ShrinkableSnapshot::simpler).map(nodes -> with(nodes, value.jobs()));
        return Stream.concat(simplerJobs, simplerNodes)
                .filter(simpler -> !simpler.equals(value))
                .map(ShrinkableSnapshot::new);
    }

    /** The list less one item, then the list with one item made simpler. */
    private static <T> Stream<List<T>> edits(List<T> items, Predicate<T> removable, Function<T, Stream<T>> simpler) {
        return Stream.concat(
                items.stream()
                        .filter(removable)
                        .map(gone -> items.stream()
                                .filter(item -> !item.equals(gone))
                                .toList()),
                items.stream()
                        .flatMap(old -> simpler.apply(old)
                                .map(edit -> items.stream()
                                        .map(item -> item.equals(old) ? edit : item)
                                        .toList())));
    }

    private static Stream<JobSpec> simpler(JobSpec job) {
        Stream<JobSpec> plainer = Stream.of(
                job.toBuilder()
                        .tenant(null)
                        .tags(Map.of())
                        .onePerNode(false)
                        .preemptible(true)
                        .nodeSelector(Map.of())
                        .tolerations(List.of())
                        .build(),
                job.toBuilder()
                        .tenant(null)
                        .submittedAt(RandomClusters.NOW)
                        .queuedAt(RandomClusters.NOW)
                        .build());
        Predicate<Role> removable = role -> job.running() == null && job.roles().size() > 1;
        return Stream.concat(
                plainer,
                edits(job.roles(), removable, role -> simpler(role, job.running() == null))
                        .map(roles -> Jobs.withRoles(job, roles)));
    }

    private static Stream<Role> simpler(Role role, boolean waiting) {
        Resources r = role.resources();
        return Stream.of(
                new Role(role.name(), waiting ? Math.max(1, role.replicas() - 1) : role.replicas(), r),
                new Role(
                        role.name(),
                        role.replicas(),
                        new Resources(0, r.memory(), r.milliDevices(), r.deviceTypes(), r.virtual())),
                new Role(
                        role.name(),
                        role.replicas(),
                        new Resources(r.milliCpu(), 0, r.milliDevices(), r.deviceTypes(), r.virtual())),
                new Role(
                        role.name(),
                        role.replicas(),
                        new Resources(r.milliCpu(), r.memory(), r.milliDevices(), List.of(), r.virtual())));
    }

    private static Stream<NodeSpec> simpler(NodeSpec n) {
        return Stream.of(
                new NodeSpec(n.name(), n.milliCpu(), n.memory(), n.devices(), Map.of(), List.of(), false),
                new NodeSpec(
                        n.name(),
                        NodeSpec.UNLIMITED,
                        n.memory(),
                        n.devices(),
                        n.labels(),
                        n.taints(),
                        n.unschedulable()),
                new NodeSpec(
                        n.name(),
                        n.milliCpu(),
                        NodeSpec.UNLIMITED,
                        n.devices(),
                        n.labels(),
                        n.taints(),
                        n.unschedulable()));
    }

    private boolean isIdle(NodeSpec node) {
        return Books.of(value).bookings().stream()
                .noneMatch(booking -> booking.at().node().equals(node.name()));
    }

    private Snapshot with(List<NodeSpec> nodes, List<JobSpec> jobs) {
        return new Snapshot(value.now(), value.policy(), nodes, jobs, value.warnings());
    }
}

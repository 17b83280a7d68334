package dev.docket.property;

import static java.util.stream.Collectors.toSet;

import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.JobSpec.Role;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.PolicySpec;
import dev.docket.model.Resources;
import dev.docket.model.Snapshot;
import dev.docket.model.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Draws small, crowded clusters. Amounts come from short lists, so that exact fits and ties are common. */
final class RandomClusters {
    static final Instant NOW = Instant.parse("2026-03-02T10:00:00Z");
    static final long GIB = 1L << 30;
    static final DeviceType A100 = new DeviceType("A100");
    static final DeviceType T4 = new DeviceType("T4");

    /** Brute force tries two to this power sets of victims. */
    private static final int MOST_RUNNING = 8;

    private static final List<List<DeviceType>> FLEETS = List.of(
            List.of(A100),
            List.of(A100, T4),
            List.of(Books.ASCEND),
            List.of(Books.ASCEND, new DeviceType("huawei.com/ascend-910")),
            List.of(Books.ASCEND, A100),
            List.of(Books.ASCEND, A100, T4));

    private final Dice dice;

    RandomClusters(Dice dice) {
        this.dice = dice;
    }

    Snapshot next() {
        PolicySpec policy = dice.among(Policies.ALL);
        List<DeviceType> fleet = dice.among(FLEETS);
        List<NodeSpec> nodes = dice.shuffled(List.of("n1", "n2", "n3", "n4")).stream()
                .limit(dice.of(1, 2, 2, 3, 3, 4))
                .map(name -> node(name, fleet))
                .toList();
        RandomJobs source = new RandomJobs(dice, policy.scale(), fleet);
        List<JobSpec> jobs = new ArrayList<>(runningJobs(source, nodes));
        IntStream.rangeClosed(1, dice.between(1, 7)).forEach(i -> jobs.add(source.next("w" + i, true)));
        Snapshot snapshot = new Snapshot(NOW, policy, nodes, dice.shuffled(jobs), List.of());
        return dice.percent(20) ? leavingOutDevices(snapshot) : snapshot;
    }

    private NodeSpec node(String name, List<DeviceType> fleet) {
        Taint taint =
                new Taint("dedicated", dice.among(List.of("speech", "")), dice.among(List.of(Taint.Effect.values())));
        return new NodeSpec(
                name,
                dice.percent(20) ? NodeSpec.UNLIMITED : 1000L * dice.of(4, 8, 8, 16),
                dice.percent(50) ? NodeSpec.UNLIMITED : GIB * dice.of(8, 16),
                dice.percent(15) ? null : devices(dice.among(fleet)),
                dice.percent(80) ? Map.of("rack", "r" + dice.between(1, 2)) : Map.of(),
                dice.percent(15) ? List.of(taint) : List.of(),
                dice.percent(4));
    }

    private NodeSpec.Devices devices(DeviceType type) {
        int count = type.equals(Books.ASCEND) ? dice.of(8, 8, 8, 8, 8, 8, 6, 4) : dice.of(1, 2, 2, 4, 4, 8);
        int sickness = dice.of(0, 0, 25);
        return new NodeSpec.Devices(
                type,
                count,
                IntStream.range(0, count)
                        .filter(id -> dice.percent(sickness))
                        .boxed()
                        .collect(toSet()));
    }

    private List<JobSpec> runningJobs(RandomJobs source, List<NodeSpec> nodes) {
        List<JobSpec> running = new ArrayList<>();
        Books books = Books.empty(nodes);
        for (int draws = dice.of(0, 4, 8, 16, 16, 24); draws > 0 && running.size() < MOST_RUNNING; draws--) {
            JobSpec job = source.next("r" + (running.size() + 1), false);
            List<Placement> placements = scatter(books, job);
            if (placements.size() == job.replicas()) {
                running.add(Jobs.running(job, NOW.minusSeconds(dice.between(0, 4)), placements));
                books = books.with(job, placements);
            }
        }
        return running;
    }

    /** Anywhere with room, as some other scheduler might have; now and then on busy or broken hardware. */
    private List<Placement> scatter(Books before, JobSpec job) {
        boolean careless = dice.percent(2);
        Books books = before;
        List<Placement> placements = new ArrayList<>();
        for (Role role : job.roles()) {
            Resources asked = role.resources();
            for (int replica = 0; replica < role.replicas(); replica++) {
                NodeSpec node = dice.among(books.nodes());
                List<Integer> usable = dice.shuffled(books.devicesWith(node, careless ? 0 : Books.perDevice(asked)));
                if (usable.size() >= asked.deviceCount()
                        && suits(node, asked)
                        && (careless || books.hasCpuAndMemory(node, asked))) {
                    List<Integer> devices =
                            usable.stream().limit(asked.deviceCount()).sorted().toList();
                    Placement at = new Placement(node.name(), devices, role.name(), null);
                    placements.add(at);
                    books = books.with(job.id(), asked, at);
                }
            }
        }
        return placements;
    }

    private static boolean suits(NodeSpec node, Resources asked) {
        return !asked.wantsDevices()
                || (ReferenceAdmission.accepts(asked, node.deviceType())
                        && (Books.ASCEND.equals(node.deviceType()) ? !asked.wantsShare() : asked.virtual() == null));
    }

    /** Unless the devices to assume would then run out, which the specification leaves open. */
    private Snapshot leavingOutDevices(Snapshot snapshot) {
        Books books = Books.empty(snapshot.nodes());
        UnaryOperator<Placement> blur =
                at -> Books.ASCEND.equals(books.node(at.node()).deviceType()) || dice.percent(50)
                        ? at
                        : new Placement(at.node(), List.of(), at.role(), null);
        List<JobSpec> jobs = snapshot.jobs().stream()
                .map(job -> job.running() == null
                        ? job
                        : Jobs.running(
                                job,
                                job.running().since(),
                                job.running().placements().stream().map(blur).toList()))
                .toList();
        Snapshot vague = new Snapshot(NOW, snapshot.policy(), snapshot.nodes(), jobs, List.of());
        return Books.of(vague).bookings().stream()
                        .allMatch(b -> b.at().devices().size() == b.asked().deviceCount())
                ? vague
                : snapshot;
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.JobState;
import dev.docket.kernel.Ask;
import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Overview;
import dev.docket.model.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Takes an {@link Overview} from the books that a round would keep. */
final class Overviews {
    private Overviews() {}

    static Overview of(Snapshot snapshot, Rules rules, String revision) {
        Workings asItStands = Workings.of(snapshot, rules);
        List<JobState> running = new Roster(asItStands, List.of(), Round.Witness.NONE).enterRunningJobs();
        Books books = asItStands.books();
        return new Overview(
                revision,
                nodes(books, running),
                queue(snapshot, rules, revision),
                books.cluster.accounts().uses());
    }

    private static List<Overview.Node> nodes(Books books, List<JobState> running) {
        Map<Integer, List<Overview.Replica>> byNode = new HashMap<>();
        for (JobState job : running) {
            for (Booking booking : job.bookings()) {
                byNode.computeIfAbsent(booking.node(), unused -> new ArrayList<>())
                        .add(new Overview.Replica(
                                job.spec(),
                                booking.devices().toList(),
                                (double) booking.ask().portion() / Ask.WHOLE,
                                job.stoppingFor() != null || booking.phase() == Booking.Phase.LEAVING));
            }
        }
        return IntStream.range(0, books.inventory.emptyNodes.size())
                .mapToObj(books.ledger::node)
                .map(node -> new Overview.Node(
                        node.spec(),
                        books.inventory.rings.get(node.index()).stream()
                                .map(DeviceSet::toList)
                                .toList(),
                        node.usedCpu(),
                        node.usedMemory(),
                        byNode.getOrDefault(node.index(), List.of())))
                .toList();
    }

    /** From a round on books of its own. A victim of that round is left out, since it still runs. */
    private static List<Overview.Waiting> queue(Snapshot snapshot, Rules rules, String revision) {
        Round round = new Round(snapshot, Workings.of(snapshot, rules), Round.Witness.NONE);
        Map<String, Decision> lastDecisions = new HashMap<>();
        round.decide(revision).decisions().forEach(decision -> lastDecisions.put(decision.job(), decision));
        Set<String> waiting = snapshot.jobs().stream()
                .filter(job -> job.running() == null)
                .map(JobSpec::id)
                .collect(Collectors.toSet());
        List<Overview.Waiting> queue = new ArrayList<>();
        for (Queued queued : round.roster.queue.waiting()) {
            JobSpec job = queued.job.spec();
            Account account = queued.job.account();
            if (waiting.contains(job.id())) {
                queue.add(new Overview.Waiting(
                        job,
                        account == null ? null : account.spec().name(),
                        queued.prospects.standings().stream()
                                .filter(Prospects.Standing::fits)
                                .map(standing -> new Overview.Lane(standing.type()))
                                .toList(),
                        Objects.requireNonNull(lastDecisions.get(job.id()))));
            }
        }
        return queue;
    }
}

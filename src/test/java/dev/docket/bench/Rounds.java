package dev.docket.bench;

import dev.docket.engine.RuleFiles;
import dev.docket.engine.RuleSource;
import dev.docket.engine.Rulebook;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Placement;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows that time a round alone, in this JVM. */
final class Rounds {
    static final int PREEMPTORS = 500;

    private static final Duration FIRST_WARM_UP = Duration.ofSeconds(8);
    private static final Duration WARM_UP = Duration.ofSeconds(3);
    private static final String SCAN = "plain scan";
    private static final String OPENB = "openb round";

    private final Rulebook shipped;
    private final Openb trace;
    private final Openb queue;
    private final Snapshot openb;
    private final Scheduler plain;
    private boolean warm;

    /** Docket's timing, and the median seconds of what it was interleaved with. */
    private record Race(Row.Timing docket, List<Double> yardsticks) {}

    Rounds(Rulebook shipped, Openb trace) {
        this.shipped = shipped;
        this.trace = trace;
        queue = trace.oversubscribed();
        openb = new Workload(queue).snapshot();
        plain = new Scheduler(shipped);
    }

    List<Row> againstScan() throws Exception {
        Race race = openbRace();
        return List.of(race.docket.within(1, SCAN, race.yardsticks.get(0)));
    }

    List<Row> againstKubeScheduler(Lab lab) throws Exception {
        Row.Timing job = openbRace().docket.per("job", openb.jobs().size());
        return List.of(job.fasterBy(1500, "kube-scheduler", KubeScheduler.secondsPerPod(lab, queue)));
    }

    List<Row> tenfold() throws Exception {
        Snapshot large = new Workload(trace.times(10).oversubscribed()).snapshot();
        requireScansPlacements(large);
        String name = "ten times openb (" + size(large) + ")";
        Race race = race(name, shipped, large, () -> plain.decide(openb), () -> PlainScan.decide(large));
        return List.of(
                race.docket.within(15, OPENB, race.yardsticks.get(0)),
                race.docket.fasterBy(10, SCAN, race.yardsticks.get(1)));
    }

    List<Row> preemption() throws Exception {
        Snapshot full = new Workload(queue).fullWithPreemptors(PREEMPTORS).snapshot();
        int victims = (int) decisions(new Scheduler(shipped).decide(full), Decision.Action.PREEMPT)
                .count();
        Abort.unless(victims > 0, "the preemptors evicted nobody");
        String name = "full openb, " + PREEMPTORS + " preemptors, " + Row.count(victims) + " victims";
        Race race = race(name, shipped, full, () -> plain.decide(openb));
        return List.of(race.docket.within(5, OPENB, race.yardsticks.get(0)));
    }

    List<Row> uniqueTags() throws Exception {
        Snapshot unique = new Workload(queue)
                .eachJob((job, i) -> job.putObject("tags").put("run", "run-" + i))
                .eachNode((node, i) -> node.putObject("labels").put("serial", "serial-" + i))
                .snapshot();
        requireScansPlacements(unique);
        Race race = race("unique tags and labels", shipped, unique, () -> plain.decide(openb));
        return List.of(race.docket.within(1.5, OPENB, race.yardsticks.get(0)));
    }

    List<Row> quotas() throws Exception {
        Snapshot shared = new Workload(queue).sharedBy(100).snapshot();
        Race race = race("openb with 100 teams' quotas", shipped, shared, () -> plain.decide(openb));
        return List.of(race.docket.within(3, OPENB, race.yardsticks.get(0)));
    }

    List<Row> antiAffinity() throws Exception {
        Snapshot apart = new Workload(queue).servicesKeptApart().snapshot();
        Snapshot large = new Workload(trace.times(10).oversubscribed())
                .servicesKeptApart()
                .snapshot();
        Race race = race("openb as services with anti-affinity", shipped, apart, () -> plain.decide(openb));
        // Between large rounds, a small one would be slowed by their garbage, and the ratio would flatter.
        Race tenfold = race("ten times that", shipped, large);
        return List.of(
                race.docket.within(5, OPENB, race.yardsticks.get(0)),
                tenfold.docket.within(15, "the same at openb's size", race.docket.seconds()));
    }

    List<Row> network() throws Exception {
        Snapshot gangs = new Workload(queue).withGangsInRacks().snapshot();
        Snapshot large = new Workload(trace.times(10).oversubscribed())
                .withGangsInRacks()
                .snapshot();
        Race race = race(
                "openb with gangs that prefer a rack (" + size(gangs) + ")", shipped, gangs, () -> plain.decide(openb));
        Race tenfold = race("ten times that (" + size(large) + ")", shipped, large);
        return List.of(
                race.docket.within(5, OPENB, race.yardsticks.get(0)),
                tenfold.docket.within(15, "the same at openb's size", race.docket.seconds()));
    }

    List<Row> leastFragmentation() throws Exception {
        Snapshot least = new Workload(queue)
                .with("/policy/Options", "placement", "least-fragmentation")
                .snapshot();
        Race race = race("openb under least-fragmentation", shipped, least, () -> plain.decide(openb));
        return List.of(race.docket.within(5, OPENB, race.yardsticks.get(0)));
    }

    List<Row> recipe(Path folder) throws Exception {
        String recipe = folder.getFileName().toString();
        Rulebook rulebook = Rulebook.compile(shipped.files().plus(RuleFiles.in(folder)));
        Workload workload = RecipeWorkloads.of(recipe, queue);
        Snapshot off = workload.snapshot();
        Snapshot on = RecipeWorkloads.switchedOn(recipe, workload).snapshot();
        new Scheduler(rulebook).decide(on);
        String name = "recipe " + recipe + (allAddedRulesFired(rulebook) ? "" : " (some of its rules never fire)");
        var without = new Scheduler(shipped);
        Race race = race(name, rulebook, on, () -> without.decide(off), () -> plain.decide(openb));
        return List.of(
                race.docket.within(5, "without it", race.yardsticks.get(0)),
                race.docket.within(5, OPENB, race.yardsticks.get(1)));
    }

    /** The placement of each job that starts, as {@link PlainScan} gives it. */
    static Map<String, Placement> placements(Answer answer) {
        return decisions(answer, Decision.Action.START)
                .collect(Collectors.toMap(
                        Decision::job, start -> start.placements().get(0)));
    }

    private Race openbRace() throws Exception {
        requireScansPlacements(openb);
        return race("openb (" + size(openb) + ")", shipped, openb, () -> PlainScan.decide(openb));
    }

    private Race race(String workload, Rulebook rulebook, Snapshot snapshot, Callable<?>... yardsticks)
            throws Exception {
        var reused = new Scheduler(rulebook);
        Stream<Callable<?>> docket =
                Stream.of(() -> reused.decide(snapshot), () -> new Scheduler(rulebook).decide(snapshot));
        List<Double> seconds = Stopwatch.medians(
                warm ? WARM_UP : FIRST_WARM_UP,
                Stream.concat(docket, Stream.of(yardsticks)).toArray(Callable<?>[]::new));
        warm = true;
        Abort.unless(
                reused.decide(snapshot).equals(new Scheduler(rulebook).decide(snapshot)),
                workload + ": a later round's answer differs from the first's");
        return new Race(new Row.Timing(workload, seconds.get(0), seconds.get(1)), seconds.subList(2, seconds.size()));
    }

    private void requireScansPlacements(Snapshot snapshot) {
        Abort.unless(
                placements(new Scheduler(shipped).decide(snapshot)).equals(PlainScan.decide(snapshot)),
                "Docket's placements differ from the plain scan's on " + size(snapshot));
    }

    private boolean allAddedRulesFired(Rulebook rulebook) {
        return rulebook.rules().stream()
                .filter(rule -> !shipped.rules().contains(rule))
                .map(RuleSource::name)
                .allMatch(rulebook.firedRules()::contains);
    }

    private static Stream<Decision> decisions(Answer answer, Decision.Action action) {
        return answer.decisions().stream().filter(decision -> decision.action() == action);
    }

    private static String size(Snapshot snapshot) {
        return Row.count(snapshot.nodes().size()) + " nodes, "
                + Row.count(snapshot.jobs().size()) + " jobs";
    }
}

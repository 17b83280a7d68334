package dev.docket.schedule;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Victim;
import dev.docket.model.Explanation;
import dev.docket.model.Explanation.Lane;
import dev.docket.model.QuotaUse;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a job meets when its turn comes, in full. It changes nothing. */
final class TurnReport {
    private static final int BEST_FEW = 5;

    private final Workings round;
    private final JobState job;
    private final Situation about;
    private final Prospects prospects;
    private final Holds holds;
    private final List<Plan> open;
    private final boolean tried;
    private final boolean fits;
    private final boolean awaits;
    private final Headroom headroom;
    private final Preemption.Clearance taken;
    private final List<Victim> victims;

    TurnReport(Workings round, Queued queued, Holds holds) {
        this.round = round;
        this.job = queued.job;
        this.about = round.books().about(job);
        this.prospects = queued.prospects;
        this.holds = holds;
        boolean reserved = queued.reservation != null;
        this.open = reserved
                ? holds.openToReserved(about, queued)
                : holds.passage(about, prospects.plans()).open();
        this.tried =
                reserved || (!open.isEmpty() && round.rules().turn.ask(about).deferral() == null);
        this.headroom = Headroom.of(about, round.rules());
        this.fits = tried && round.placer().fitsAny(job, headroom.admitted(open, List.of()), List.of());
        this.awaits = reserved || queued.awaitsVictims;
        this.taken = tried && !fits && !awaits
                ? round.preemption().victimsFor(job, open, headroom)
                : Preemption.Clearance.NONE;
        this.victims = taken.victims();
    }

    Explanation.Turn describe(int ahead) {
        List<Lane> lanes = prospects.standings().stream().map(this::lane).toList();
        BitSet inItsLanes = new BitSet();
        Plan.lanesUsedBy(prospects.plans()).stream()
                .flatMapToInt(lane -> Arrays.stream(lane.nodes))
                .flatMap(node -> Arrays.stream(round.books().ledger.node(node).jobs()))
                .forEach(inItsLanes::set);
        BitSet evicted = new BitSet();
        victims.forEach(victim -> evicted.set(victim.job()));
        List<Explanation.RunningJob> running = round.books().cluster.runningJobs().stream()
                .map(other -> runningJob(other, inItsLanes.get(other.index()), evicted.get(other.index())))
                .toList();
        Account account = job.account();
        List<QuotaUse> quotas = account == null
                ? List.of()
                : account.path().stream().map(Account::use).toList();
        return new Explanation.Turn(ahead, quotas, lanes, bestPlaces(), running);
    }

    /** With this place first among the best. */
    static Explanation.Turn ledBy(Choice taken, Explanation.Turn turn) {
        Explanation.Place first = place(taken);
        Stream<Explanation.Place> others = turn.best().stream()
                .filter(place ->
                        !place.placement().node().equals(first.placement().node()));
        return new Explanation.Turn(
                turn.ahead(),
                turn.quotas(),
                turn.lanes(),
                Stream.concat(Stream.of(first), others).limit(BEST_FEW).toList(),
                turn.runningJobs());
    }

    private Lane lane(Prospects.Standing standing) {
        String type = standing.type() == null ? null : standing.type().name();
        Plan plan = standing.plan();
        if (plan == null) {
            Remarks refusals = standing.refusals();
            return refusals.any()
                    ? new Lane(type, "refused", null, refusals.text(), refusals.rules(), 0, List.of())
                    : new Lane(type, "absent", null, "no node has this type", List.of(), 0, List.of());
        }
        if (plan.domains != null && plan.variants().isEmpty()) {
            String why = Wording.noSuchLabel(plan.domains.label(), round.books().inventory);
            return new Lane(type, "too-small", null, why, plan.gangRules(), 0, List.of());
        }
        Survey survey =
                Survey.of(standing.fits() ? round.placer() : round.planner().onEmptyCluster, job, plan, List.of());
        Holds.Holder holder = standing.fits() && !open.contains(plan)
                ? holds.passage(about, List.of(plan)).holder()
                : null;
        Headroom.Breach breach = standing.fits() && holder == null ? headroom.breach(plan, victims) : null;
        if (breach != null) {
            return new Lane(type, "past-max", null, Wording.pastLimit(breach), breach.rules(), 0, List.of());
        }
        return new Lane(
                type,
                !standing.fits() ? "too-small" : holder == null ? "open" : "held",
                holder == null ? null : holder.job().spec().id(),
                survey.places.isEmpty()
                        ? NearMiss.describe(survey, false, !standing.fits(), round.books().inventory)
                        : null,
                holder == null ? plan.rules().distinct().toList() : holder.rules(),
                survey.part.lane.nodes.length,
                survey.ruledOut.entrySet().stream()
                        .map(out -> new Explanation.RuledOut(
                                out.getKey().text(),
                                out.getKey().rules(),
                                out.getValue().nodes,
                                out.getValue().first.spec().name()))
                        .sorted(Comparator.comparingInt(out -> -out.nodes()))
                        .toList());
    }

    /** Among the open lanes, or for a held job among all, in which the whole job fits. */
    private List<Explanation.Place> bestPlaces() {
        return (open.isEmpty() ? prospects.plans() : open)
                .stream()
                        .filter(plan -> round.placer().fits(job, plan, victims))
                        .flatMap(plan -> Survey.of(round.placer(), job, plan, victims).places.stream())
                        .sorted(Choice.ORDER)
                        .limit(BEST_FEW)
                        .map(TurnReport::place)
                        .toList();
    }

    private static Explanation.Place place(Choice choice) {
        return new Explanation.Place(
                choice.placement(),
                choice.option().devices().size() == 0 ? null : choice.offer().rule(),
                choice.ranking().terms().stream()
                        .map(term -> new Explanation.Score(
                                term.step() == Ranking.WITHIN_NODE ? null : term.step(),
                                term.rule(),
                                term.in(choice.option())))
                        .toList());
    }

    private Explanation.RunningJob runningJob(JobState other, boolean inItsLanes, boolean evicted) {
        String id = other.spec().id();
        if (!inItsLanes && !evicted) {
            return new Explanation.RunningJob(id, "elsewhere", "runs in none of its lanes", List.of());
        }
        if (other.startedThisRound()) {
            return new Explanation.RunningJob(id, "protected", "started in this round", List.of());
        }
        if (other.stoppingFor() != null) {
            boolean itsOwn = evicted || job.spec().id().equals(other.stoppingFor());
            return new Explanation.RunningJob(
                    id,
                    itsOwn ? "evicted" : "protected",
                    "is stopping already" + (id.equals(other.stoppingFor()) ? "" : ", for " + other.stoppingFor()),
                    List.of());
        }
        Situation asker = taken.plans().size() == 1
                ? round.books().about(job, taken.plans().get(0))
                : about;
        Situation pair = asker.against(other);
        Ruling allowed = round.rules().eviction.ask(pair);
        if (!allowed.yes()) {
            String why = allowed.overruled()
                    ? "a rule forbids it"
                    : "no rule lets a " + Figures.kindAndPriority(job) + " evict a " + Figures.kindAndPriority(other);
            return new Explanation.RunningJob(id, "protected", why, allowed.rules());
        }
        if (evicted) {
            boolean whole = victims.stream().anyMatch(victim -> victim.job() == other.index() && victim.isWhole());
            return new Explanation.RunningJob(
                    id, whole ? "evicted" : "shrunk", "in the cheapest set that makes room", allowed.rules());
        }
        if (!new VictimPermits(asker, round.rules()).permit(List.of(Victim.leaving(other.index(), Victim.WHOLE)))) {
            return new Explanation.RunningJob(id, "protected", "its quota is within its guarantee", allowed.rules());
        }
        Verdict.VictimCost worth = round.rules().victimCost.ask(pair);
        return new Explanation.RunningJob(
                id,
                "spared",
                whySpared(worth),
                victims.isEmpty() ? List.of() : worth.cost().rules());
    }

    private String whySpared(Verdict.VictimCost worth) {
        if (!tried || fits) {
            return fits ? "the job fits without evicting" : "the job was not tried";
        }
        if (awaits) {
            return "the job waits for victims that are stopping";
        }
        if (victims.isEmpty()) {
            return "no set of the jobs that it may evict makes room";
        }
        return victims.stream().allMatch(victim -> victim.importance() < worth.importance())
                ? "less important victims make room"
                : "other victims make room at no more cost";
    }
}

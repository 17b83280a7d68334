package dev.docket.schedule.explain;

import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Remarks;
import dev.docket.kernel.Victim;
import dev.docket.model.DeviceType;
import dev.docket.model.Explanation;
import dev.docket.schedule.action.JobTurn;
import dev.docket.schedule.action.Proposal;
import dev.docket.schedule.action.SchedulingContext;
import dev.docket.schedule.diagnose.NearMiss;
import dev.docket.schedule.diagnose.Survey;
import dev.docket.schedule.diagnose.Wording;
import dev.docket.schedule.placement.Choice;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.schedule.queue.Holds;
import dev.docket.schedule.queue.Prospects;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.schedule.quota.Caps;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import dev.docket.state.node.Inventory;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes what a job has met at one turn, and what the round's actions have made of it. It changes nothing. */
final class TurnReport {
    private static final int BEST_FEW = 5;

    private final SchedulingContext context;
    private final JobTurn turn;
    private final JobState job;
    private final @Nullable Proposal proposal;
    private final List<Victim> victims;
    private final VictimReport others;

    /** Who held each of the job's lanes at its turn. */
    private final Map<Plan, Holds.Holder> holders = new HashMap<>();

    private final Map<Plan, Caps.Breach> capped = new HashMap<>();

    private Explanation.@Nullable Turn described;

    TurnReport(SchedulingContext context, JobTurn turn, boolean tried, @Nullable Proposal proposal) {
        this.context = context;
        this.turn = turn;
        this.job = turn.job();
        this.proposal = proposal;
        this.victims = proposal == null ? List.of() : proposal.preemption().victims();
        this.others = new VictimReport(context, turn, tried, proposal);
        for (Plan plan : queued().prospects.plans()) {
            Caps.Breach breach = turn.headroom().caps().breach(plan);
            if (breach != null && !turn.passage().open().contains(plan)) {
                capped.put(plan, breach);
            } else if (!turn.passage().open().contains(plan)) {
                holders.put(
                        plan,
                        Objects.requireNonNull(turn.holds()
                                .passage(turn.asker(), List.of(plan))
                                .holder()));
            }
        }
        // A job that simply waits has its last turn in a pass that changes nothing, so that one can be described later.
        if (proposal != null || queued().reservation != null) {
            described = describe();
        }
    }

    QueuedJob queued() {
        return turn.queued();
    }

    /** Whether victims have begun to stop for the job at this turn. */
    boolean reserves() {
        return proposal != null && proposal.reserves();
    }

    Explanation.Turn describe() {
        if (described != null) {
            return described;
        }
        QuotaAccount account = job.account();
        return new Explanation.Turn(
                turn.ahead(),
                account == null ? List.of() : context.cluster().useOf(account.path()),
                oneForEachSetOfTypes().stream().map(this::lane).toList(),
                bestPlaces(),
                others.describe());
    }

    /** Replicas can be shared out between the same types in many ways, of which the one that comes closest speaks for all. */
    private Collection<Prospects.Standing> oneForEachSetOfTypes() {
        Comparator<Prospects.Standing> closestFirst = Comparator.comparing(
                        (Prospects.Standing standing) -> !standing.fits())
                .thenComparing(standing ->
                        standing.plan() == null || !context.placer().fits(job, List.of(standing.plan()), victims));
        return queued().prospects.standings().stream()
                .collect(Collectors.toMap(
                        standing -> Set.copyOf(standing.types()),
                        standing -> standing,
                        BinaryOperator.minBy(closestFirst),
                        LinkedHashMap::new))
                .values();
    }

    private Explanation.Lane lane(Prospects.Standing standing) {
        String type = standing.types().isEmpty()
                ? null
                : standing.types().stream().map(DeviceType::name).collect(Collectors.joining(" + "));
        Inventory inventory = context.cluster().inventory();
        Plan plan = standing.plan();
        if (plan == null) {
            Remarks refusals = standing.refusals();
            return refusals.any()
                    ? unsurveyed(type, "refused", refusals.text(), refusals.rules())
                    : unsurveyed(type, "absent", "no node has this type", List.of());
        }
        String noLabel = Wording.noSuchLabel(plan, inventory);
        if (noLabel != null) {
            return unsurveyed(type, "too-small", noLabel, plan.gangRules);
        }
        Caps.Breach cap = capped.get(plan);
        if (cap != null) {
            return unsurveyed(
                    type, "past-max", Wording.pastCap(cap), List.of(cap.cap().rule()));
        }
        Holds.Holder holder = holders.get(plan);
        Headroom.Breach breach =
                standing.fits() && holder == null ? turn.headroom().breach(plan, victims) : null;
        if (breach != null) {
            return unsurveyed(type, "past-max", Wording.pastLimit(breach), breach.rules());
        }
        Survey survey = Survey.full(
                standing.fits() ? context.placer() : context.placer().whenEmpty(), job, plan, List.of());
        return new Explanation.Lane(
                type,
                queued().prospects.later().contains(plan)
                        ? "vetoed"
                        : !standing.fits() ? "too-small" : holder == null ? "open" : "held",
                holder == null ? null : holder.job().spec().id(),
                survey.places.isEmpty() ? NearMiss.describe(survey, false, !standing.fits(), inventory) : null,
                holder == null
                        ? plan.rules().distinct().toList()
                        : holder.ruling().rules(),
                survey.shape.scope.size(),
                survey.ruledOut().stream()
                        .map(out -> new Explanation.RuledOut(
                                out.cause.text(),
                                out.cause.rules(),
                                out.nodes,
                                out.first.spec().name()))
                        .sorted(Comparator.comparingInt(out -> -out.nodes()))
                        .toList());
    }

    private static Explanation.Lane unsurveyed(@Nullable String type, String state, String why, List<String> rules) {
        return new Explanation.Lane(type, state, null, why, rules, 0, List.of());
    }

    /**
     * The place that the job has taken, and then the best of the others: among the open lanes, or for a held job among all,
     * in which the whole job fits. Surplus replicas, a guarantee or backfill can take a job to a place that does not rank best.
     */
    private List<Explanation.Place> bestPlaces() {
        List<Plan> open = turn.passage().open();
        Optional<Choice> taken = proposal == null || proposal.reserves()
                ? Optional.empty()
                : Optional.of(proposal.place().choices().get(0));
        Set<ReplicaShape> firsts = new HashSet<>();
        Stream<Choice> ranked = (open.isEmpty() ? queued().prospects.plans() : open)
                .stream()
                        .filter(plan -> context.placer().fits(job, List.of(plan), victims))
                        .filter(plan -> firsts.add(plan.first))
                        .flatMap(plan -> Survey.full(context.placer(), job, plan, victims).places.stream())
                        .filter(choice -> taken.isEmpty() || taken.get().node() != choice.node())
                        .sorted(Choice.ORDER);
        return Stream.concat(taken.stream(), ranked)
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
}

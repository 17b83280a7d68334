package dev.docket.replay.gate;

import dev.docket.model.Reason;
import dev.docket.model.Text;
import dev.docket.replay.Figures;
import dev.docket.replay.JobResult;
import dev.docket.replay.Replay;
import dev.docket.replay.gate.GateReport.Check;
import dev.docket.replay.gate.GateReport.Loss;
import dev.docket.replay.summary.Grouping;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds a candidate's replay of a trace against the baseline's replay of the same trace. */
public final class Judgement {
    private static final int MOST_PARTS = 10;
    private static final int MOST_LOSSES = 5;

    /** Sums of fractions differ in their last digits with the order of the evictions. */
    private static final double ROUNDING = 1e-6;

    /** A history that is this near to what a gate asks for has only had a quiet spell at one end. */
    private static final double NEARLY_ALL = 0.9;

    private record Pair(JobResult before, JobResult after) {}

    /** The jobs are those of the part that count for the figure. */
    private record Reading(Per per, String part, List<Pair> jobs, double before, double after, double allowed) {
        double excess() {
            return after - allowed;
        }

        boolean exceeded() {
            return excess() > ROUNDING;
        }
    }

    private final Replay baseline;
    private final Replay candidate;
    private final List<Pair> pairs;
    private final long end;

    public Judgement(Replay baseline, Replay candidate) {
        this.baseline = baseline;
        this.candidate = candidate;
        pairs = IntStream.range(0, baseline.jobs().size())
                .mapToObj(position -> new Pair(
                        JobResult.of(baseline.jobs().get(position)),
                        JobResult.of(candidate.jobs().get(position))))
                .toList();
        end = Math.max(baseline.occupancy().end(), candidate.occupancy().end());
    }

    /** {@code history} names the group or the trace. */
    public GateReport by(GateSpec gate, String history) {
        Map<Per, List<Grouping.Group>> parts = new LinkedHashMap<>();
        gate.per().forEach(per -> parts.put(per, per.split(baseline)));
        List<Check> checks = new ArrayList<>();
        int unlisted = 0;
        for (Limit limit : gate.limits()) {
            List<Reading> worstFirst = readings(limit, parts);
            int exceeded = (int) worstFirst.stream().filter(Reading::exceeded).count();
            worstFirst.stream()
                    .limit(Math.max(1, Math.min(exceeded, MOST_PARTS)))
                    .forEach(reading -> checks.add(check(limit, reading)));
            unlisted += Math.max(0, exceeded - MOST_PARTS);
        }
        return new GateReport(
                gate.name(),
                history,
                null,
                baseline.variant().name(),
                candidate.variant().name(),
                pairs.size(),
                checks.stream().noneMatch(Check::exceeded),
                List.copyOf(checks),
                unlisted,
                notCovered(gate));
    }

    /** The worst first. A part has no wait to get worse if the baseline starts none of its jobs, so it is left out. */
    private List<Reading> readings(Limit limit, Map<Per, List<Grouping.Group>> parts) {
        GateFigure figure = limit.figure();
        List<Reading> readings = new ArrayList<>();
        parts.forEach((per, groups) -> {
            for (Grouping.Group group : groups) {
                List<Pair> jobs = group.jobs().stream()
                        .map(job -> pairs.get(JobResult.of(job).position()))
                        .filter(pair -> figure.measure.isKnown(pair.before()))
                        .toList();
                if (!jobs.isEmpty()) {
                    double before = figure.of(jobs.stream().map(Pair::before), end);
                    double after = figure.of(jobs.stream().map(Pair::after), end);
                    double allowed = limit.allowed(before, figure.countsLosses() ? jobs.size() : before);
                    readings.add(new Reading(per, group.label(), jobs, before, after, allowed));
                }
            }
        });
        readings.sort(Comparator.comparingDouble(Reading::excess).reversed());
        return readings;
    }

    private Check check(Limit limit, Reading reading) {
        return new Check(
                limit.figure(),
                reading.per(),
                reading.part().isEmpty() ? null : reading.part(),
                number(reading.before()),
                number(reading.after()),
                limit.text(),
                number(reading.allowed()),
                reading.exceeded(),
                reading.exceeded() ? greatestLosses(limit.figure(), reading.jobs()) : List.of());
    }

    private List<Loss> greatestLosses(GateFigure figure, List<Pair> jobs) {
        Measure measure = figure.measure;
        ToDoubleFunction<Pair> loss = pair -> measure.of(pair.after(), end) - measure.of(pair.before(), end);
        return jobs.stream()
                .filter(pair ->
                        !measure.isKnown(pair.after()) || (!figure.countsLosses() && loss.applyAsDouble(pair) > 0))
                .sorted(Comparator.comparingDouble(loss).reversed())
                .limit(MOST_LOSSES)
                .map(pair -> new Loss(
                        pair.before().id(),
                        pair.before().tenant(),
                        number(measure.of(pair.before(), end)),
                        measure.isKnown(pair.after()) ? number(measure.of(pair.after(), end)) : null,
                        reason(measure, pair.after())))
                .toList();
    }

    private static @Nullable Reason reason(Measure measure, JobResult job) {
        return measure == Measure.SOUNDNESS && job.fault() != null
                ? new Reason(Reason.RULE_FAILED, job.fault().message())
                : job.reason();
    }

    private List<String> notCovered(GateSpec gate) {
        Set<String> notes = new LinkedHashSet<>();
        LongSummaryStatistics arrivals =
                pairs.stream().mapToLong(pair -> pair.before().submittedAt()).summaryStatistics();
        double span = pairs.isEmpty() ? 0 : (double) (arrivals.getMax() - arrivals.getMin());
        // The history of a group knows how far it goes back, and warns of that itself.
        if (baseline.trace().timeline() == null
                && gate.history() != null
                && span < NEARLY_ALL * (double) gate.history().toMillis()) {
            notes.add("the gate asks for %s of history, and the jobs arrived over %s"
                    .formatted(Figures.span((double) gate.history().toMillis()), Figures.span(span)));
        }
        long unstarted =
                pairs.stream().filter(pair -> pair.before().waited() == null).count();
        if (unstarted > 0) {
            notes.add("no wait is compared for the %s that the baseline does not start"
                    .formatted(Figures.count(unstarted, "job")));
        }
        long starved = pairs.stream()
                .filter(pair -> pair.before().waited() != null && pair.after().waited() == null)
                .count();
        if (starved > 0
                && gate.limits().stream()
                        .noneMatch(limit -> limit.figure() == GateFigure.NEVER_STARTED
                                || limit.figure() == GateFigure.NEVER_FINISHED)) {
            notes.add(
                    "the candidate never starts %s that the baseline starts, and the gate has no limit on neverStarted"
                            .formatted(Figures.count(starved, "job")));
        }
        notes.addAll(baseline.warnings());
        notes.addAll(candidate.warnings());
        return List.copyOf(notes);
    }

    private static BigDecimal number(double amount) {
        return Text.rounded(amount, 6);
    }
}

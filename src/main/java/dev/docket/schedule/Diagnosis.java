package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Shortfall;
import dev.docket.model.Reason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Says why a job does not fit. */
final class Diagnosis {
    private final Placer placer;
    private final Planner planner;
    private final SharedWork<Map<List<Plan>, CitedReason>> reasons;

    Diagnosis(Placer placer, Rules rules, Planner planner) {
        this.placer = placer;
        this.planner = planner;
        this.reasons = new SharedWork<>(HashMap::new, rules.candidate, rules.option);
    }

    /** For books in which nothing runs. */
    CitedReason neverFits(JobState job, List<Plan> plans) {
        List<Plan> somewhere =
                plans.stream().filter(plan -> !plan.variants().isEmpty()).toList();
        if (somewhere.isEmpty()) {
            String label = Objects.requireNonNull(plans.get(0).domains).label();
            return new CitedReason(
                    Reason.NEVER_FITS,
                    Wording.noSuchLabel(label, placer.books.inventory),
                    plans.get(0).gangRules());
        }
        return reason(Reason.NEVER_FITS, job, somewhere);
    }

    static CitedReason pastLimit(Headroom.Breach breach) {
        return new CitedReason(Reason.QUOTA, Wording.pastLimit(breach), breach.rules());
    }

    /** For books that will change no more. */
    CitedReason noRoom(JobState job, List<Plan> plans) {
        return reasons.of(placer.books.about(job))
                .computeIfAbsent(
                        plans,
                        unused -> reason(fragmented(job, plans) ? Reason.FRAGMENTED : Reason.NO_ROOM, job, plans));
    }

    private CitedReason reason(String code, JobState job, List<Plan> plans) {
        Survey nearest = Survey.nearest(plans.stream()
                .map(plan -> Survey.of(placer, job, plan, List.of()))
                .toList());
        Stream<String> vetoing = nearest.ruledOut.keySet().stream().flatMap(cause -> cause.rules().stream());
        return new CitedReason(
                code,
                NearMiss.describe(nearest, plans.size() > 1, code.equals(Reason.NEVER_FITS), placer.books.inventory),
                Stream.concat(vetoing, nearest.plan.rules()).distinct().toList());
    }

    /** Enough devices are free on nodes that it may use, and it is how they lie that stops it, not CPU or memory. */
    private boolean fragmented(JobState job, List<Plan> plans) {
        if (plans.stream().anyMatch(plan -> placer.fits(job, planner.devicesOnly(plan), List.of()))) {
            return false;
        }
        double covered = 0;
        for (Plan plan : plans) {
            long needed = plan.portions();
            covered += needed == 0 ? 0 : (double) usableFree(job, plan) / needed;
        }
        return covered >= 1 - 1e-9;
    }

    private long usableFree(JobState job, Plan plan) {
        Part largest = plan.first;
        Situation asking = placer.books.about(job).asking(largest.request);
        Ask devices = largest.ask.devicesOnly();
        Vetoes vetoes = new Vetoes(placer, asking, devices);
        long free = 0;
        for (int index : plan.lane.nodes) {
            NodeState node = placer.books.ledger.node(index).seenBy(devices);
            long here = devices.partial() ? node.freePortions() : (long) node.freeDevices() * Ask.WHOLE;
            Shortfall shortfall = node.shortfall(job.index(), devices);
            boolean barred = node.overbooked() || (shortfall != null && shortfall.lasting());
            if (here > 0 && !barred && !vetoes.on(node).any()) {
                free += here;
            }
        }
        return free;
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Shortfall;
import dev.docket.kernel.Victim;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the nodes of a lane say to one replica of a plan, with the replicas before it in place. */
final class Survey {
    /** Why a node is out. A lasting cause is one that waiting will not cure. */
    record Cause(String text, List<String> rules, boolean lasting) {}

    /** The nodes that one cause rules out. */
    static final class Tally {
        final NodeState first;
        int nodes;

        private Tally(NodeState first) {
            this.first = first;
        }
    }

    private static final Cause NOT_OFFERED =
            new Cause("enough devices free, but no rule offers them", List.of(), false);

    final Plan plan;
    final int replica;
    final Part part;
    final Map<Cause, Tally> ruledOut = new LinkedHashMap<>();
    final List<Choice> places = new ArrayList<>();

    /** Of the nodes that waiting might open, the one that lacks least. */
    @Nullable
    NodeState closest;

    /** Words for the domain that was surveyed, if the job is kept within one. */
    String within = "";

    private final Map<Shortfall, Tally> shortages = new EnumMap<>(Shortfall.class);
    private double distance = Double.POSITIVE_INFINITY;

    private Survey(Placer placer, JobState job, Plan plan, int replica) {
        this.plan = plan;
        this.replica = replica;
        this.part = plan.replicas.get(replica);
        Situation asking = placer.books.about(job).asking(part.request);
        Vetoes vetoes = new Vetoes(placer, asking, part.ask);
        for (int index : part.lane.nodes) {
            look(placer.ranker, vetoes, asking, placer.books.ledger.node(index).seenBy(part.ask));
        }
    }

    /** For the first replica that finds no place; if they all find one, for the first of all. */
    static Survey of(Placer placer, JobState job, Plan plan, List<Victim> without) {
        if (plan.domains != null && !plan.variants().isEmpty()) {
            return ofNearestDomain(placer, job, plan, without);
        }
        boolean fits = !plan.isGang() || placer.fits(job, plan, without);
        List<Survey> made = new ArrayList<>(1);
        placer.books.ledger.wouldStart(job.index(), plan.asks, without, replica -> {
            Choice choice = fits ? null : placer.best(job, plan.replicas.get(replica));
            if (choice != null) {
                return choice.spot();
            }
            made.add(new Survey(placer, job, plan, replica));
            return null;
        });
        return made.get(0);
    }

    private static Survey ofNearestDomain(Placer placer, JobState job, Plan plan, List<Victim> without) {
        Plan.Domains domains = Objects.requireNonNull(plan.domains);
        Placer.Placed placed = placer.tryOut(job, plan, without, 0);
        List<Survey> surveys = new ArrayList<>();
        domains.byValue().forEach((value, variant) -> {
            if (placed == null || placed.plan() == variant) {
                Survey survey = of(placer, job, variant, without);
                survey.within = ", all within one " + domains.label() + " (the nearest is " + value + ")";
                surveys.add(survey);
            }
        });
        return nearest(surveys);
    }

    /** The one that got further, and then the one with the closer node. */
    static Survey nearest(List<Survey> surveys) {
        return Collections.min(
                surveys,
                Comparator.<Survey>comparingInt(survey -> -survey.replica)
                        .thenComparingDouble(survey -> survey.distance));
    }

    private void look(OptionRanker ranker, Vetoes against, Situation asking, NodeState node) {
        Shortfall shortfall = node.shortfall(asking.job().index(), part.ask);
        if (shortfall != null && shortfall.lasting()) {
            tally(new Cause(NearMiss.cause(shortfall, node, part.ask), List.of(), true), node).nodes++;
            return;
        }
        Remarks vetoes = against.on(node);
        if (vetoes.any()) {
            tally(new Cause(vetoes.text(), vetoes.rules(), true), node).nodes++;
        } else if (shortfall != null) {
            shortage(shortfall, node).nodes++;
            consider(node);
        } else {
            Choice choice = ranker.best(asking, part.ask, node);
            if (choice == null) {
                tally(NOT_OFFERED, node).nodes++;
                consider(node);
            } else {
                places.add(choice);
            }
        }
    }

    private Tally shortage(Shortfall shortfall, NodeState node) {
        Tally tally = shortages.get(shortfall);
        if (tally == null) {
            tally = tally(new Cause(NearMiss.cause(shortfall, node, part.ask), List.of(), false), node);
            shortages.put(shortfall, tally);
        }
        return tally;
    }

    private Tally tally(Cause cause, NodeState node) {
        return ruledOut.computeIfAbsent(cause, unused -> new Tally(node));
    }

    private void consider(NodeState node) {
        Ask ask = part.ask;
        double lacking = lack(ask.milliCpu(), node.freeCpu())
                + lack(ask.memory(), node.freeMemory())
                + (node.scarceCounter(ask) == null ? 0 : 1)
                + (ask.partial()
                        ? lack(ask.portion(), node.largestFreePortion())
                        : lack(ask.devices(), node.freeDevices()));
        if (lacking < distance) {
            distance = lacking;
            closest = node;
        }
    }

    private static double lack(long needed, long free) {
        return needed <= free ? 0 : ((double) needed - free) / Math.max(1, needed);
    }
}

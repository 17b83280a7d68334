package dev.docket.schedule;

import dev.docket.facts.Remarks;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Shortfall;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How close the nodes of a lane come to taking the first replica of a plan for which there is no place. */
final class Miss {
    final Plan plan;
    final int placed;
    final Part part;
    /** For each cause that waiting will not cure, the nodes that it rules out. */
    final SortedMap<String, Integer> ruledOut = new TreeMap<>();

    final SortedSet<String> vetoingRules = new TreeSet<>();

    @Nullable
    NodeState closest;

    private double distance = Double.POSITIVE_INFINITY;

    /** The ledger of {@code asker} must hold the {@code placed} replicas before it. */
    Miss(Plan plan, int placed, Situation asker, Rules rules) {
        this.plan = plan;
        this.placed = placed;
        this.part = plan.replicas.get(placed);
        Situation asking = asker.asking(part.request);
        for (int index : part.lane.nodes) {
            NodeState node = asker.cluster().ledger().node(index);
            Shortfall shortfall = node.shortfall(asker.job().index(), part.ask);
            Remarks vetoes =
                    shortfall == null ? rules.candidate.ask(asking.on(node)).vetoes() : Remarks.NONE;
            if (shortfall != null && shortfall.lasting()) {
                ruledOut.merge(Wording.cause(shortfall, node, part.ask), 1, Integer::sum);
            } else if (vetoes.any()) {
                ruledOut.merge(vetoes.text(), 1, Integer::sum);
                vetoingRules.addAll(vetoes.rules());
            } else {
                consider(node);
            }
        }
    }

    /** The one that got further, and then the one with the closer node. */
    static Miss nearest(List<Miss> misses) {
        return Collections.min(
                misses, Comparator.<Miss>comparingInt(miss -> -miss.placed).thenComparingDouble(miss -> miss.distance));
    }

    private void consider(NodeState node) {
        Ask ask = part.ask;
        double lacking = lack(ask.milliCpu(), node.freeCpu())
                + lack(ask.memory(), node.freeMemory())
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

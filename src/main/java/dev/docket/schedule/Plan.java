package dev.docket.schedule;

import dev.docket.kernel.Ask;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A whole job in one lane: its replicas in the order in which they are placed. */
final class Plan {
    final Lane lane;
    final List<Part> replicas;
    final List<Ask> asks;
    /** Of its largest role. */
    final Part first;

    Plan(List<Part> replicas) {
        this.lane = replicas.get(0).lane;
        this.replicas = replicas;
        this.first = replicas.get(0);
        this.asks = new ArrayList<>(replicas.size());
        replicas.forEach(part -> asks.add(part.ask));
    }

    /** A role without devices may use every node, whatever the plan's own lane. */
    static List<Lane> lanesUsedBy(List<Plan> plans) {
        return plans.stream()
                .flatMap(plan -> plan.replicas.stream())
                .map(part -> part.lane)
                .distinct()
                .toList();
    }

    boolean isGang() {
        return replicas.size() > 1;
    }

    boolean hasUnlikeReplicas() {
        return first != replicas.get(replicas.size() - 1);
    }

    /** The rules that read its requests. */
    Stream<String> rules() {
        return replicas.stream().distinct().flatMap(part -> part.verdict.rules().stream());
    }
}

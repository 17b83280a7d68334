package dev.docket.schedule;

import dev.docket.inquiry.Meter;
import dev.docket.kernel.Ask;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A whole job in one lane: its replicas in the order in which they are placed. */
final class Plan {
    /**
     * The same job in the domains of a label.
     *
     * @param byValue those that it fits when they are empty; or if there are none, all of them
     */
    record Domains(String label, SortedMap<String, Plan> byValue) {}

    final Lane lane;

    /** Those that it cannot start without. */
    final List<Part> replicas;

    final List<Ask> asks;

    /** Of its largest role. */
    final Part first;

    /** The replicas that it takes as well if they fit. */
    final List<Part> surplus;

    /** Null if it may use the whole lane. */
    final @Nullable Domains domains;

    private final List<String> gangRules;
    private double @Nullable [] demand;

    Plan(List<Part> replicas, List<Part> surplus, @Nullable Domains domains, List<String> gangRules) {
        this.lane = replicas.get(0).lane;
        this.replicas = replicas;
        this.first = replicas.get(0);
        this.surplus = surplus;
        this.domains = domains;
        this.gangRules = gangRules;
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

    /** With other parts, one for one. */
    Plan with(UnaryOperator<Part> change, @Nullable Domains within) {
        Map<Part, Part> changed = new HashMap<>();
        return new Plan(
                replicas.stream()
                        .map(part -> changed.computeIfAbsent(part, change))
                        .toList(),
                surplus.stream()
                        .map(part -> changed.computeIfAbsent(part, change))
                        .toList(),
                within,
                gangRules);
    }

    /** With so many of the surplus replicas among those that it needs. */
    Plan taking(int count) {
        return count == 0
                ? this
                : new Plan(
                        Stream.concat(replicas.stream(), surplus.stream().limit(count))
                                .toList(),
                        List.of(),
                        domains,
                        gangRules);
    }

    /** Itself, or its domains. */
    Collection<Plan> variants() {
        return domains == null ? List.of(this) : domains.byValue().values();
    }

    /** Whether there is nothing to choose but each replica's place. */
    boolean isFixed() {
        return domains == null && surplus.isEmpty();
    }

    boolean isGang() {
        return replicas.size() > 1;
    }

    boolean hasUnlikeReplicas() {
        return first != replicas.get(replicas.size() - 1);
    }

    /** The device capacity that its needed replicas take. */
    long portions() {
        return asks.stream().mapToLong(Ask::portions).sum();
    }

    /** What its needed replicas add to an account. */
    double[] demand(Meter meter) {
        if (demand == null) {
            demand = meter.of(asks);
        }
        return demand;
    }

    List<String> gangRules() {
        return gangRules;
    }

    /** The rules that read its requests. */
    Stream<String> rules() {
        return Stream.concat(
                replicas.stream().distinct().flatMap(part -> part.verdict.rules().stream()), gangRules.stream());
    }
}

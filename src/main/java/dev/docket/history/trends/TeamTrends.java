package dev.docket.history.trends;

import dev.docket.api.console.TrendsBody;
import dev.docket.history.trends.Activity.Measure;
import dev.docket.history.trends.Activity.Stretch;
import dev.docket.model.Dimension;
import dev.docket.model.QuotaSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Each team's use of one resource over time, beside what the policy's quotas gave it. */
final class TeamTrends {
    private static final int MOST_SHOWN = 24;

    /** The quotas of one policy, by name. {@code parts} says how much of the cluster their weights give them. */
    private record Tree(Map<String, QuotaSpec> quotas, Map<String, Double> parts) {}

    private final List<Stretch> stretches;
    private final Intervals intervals;
    private final Dimension resource;
    private final double[] usable;

    /** What each tenant that has had a job has held, over the whole span. */
    private final Map<String, Double> use = new HashMap<>();

    /** The quotas at the end of each interval. */
    private final List<Tree> trees = new ArrayList<>();

    TeamTrends(List<Stretch> stretches, Intervals intervals, Dimension resource, double[] usable) {
        this.stretches = stretches;
        this.intervals = intervals;
        this.resource = resource;
        this.usable = usable;
        eachTenant(
                new Activity.Key(Measure.WAITING, null, null),
                tenant -> (from, to, jobs) -> use.putIfAbsent(tenant, 0.0));
        eachTenant(
                held(null),
                tenant -> (from, to, amount) -> use.merge(tenant, amount * (double) (to - from), Double::sum));
        List<QuotaSpec> before = List.of();
        for (int i = 0; i < intervals.count; i++) {
            List<QuotaSpec> quotas = quotasAt(i + 1 < intervals.count ? intervals.edge(i + 1) - 1 : intervals.to);
            trees.add(i > 0 && quotas.equals(before) ? trees.get(i - 1) : treeOf(quotas));
            before = quotas;
        }
    }

    /** All the teams, beginning with the one that has held most. */
    List<String> byUse() {
        Map<String, Double> byTeam = new TreeMap<>();
        last().parts().keySet().forEach(quota -> byTeam.put(quota, 0.0));
        use.forEach((tenant, amount) -> teamsOf(tenant).forEach(team -> byTeam.merge(team, amount, Double::sum)));
        return byTeam.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The first of these teams, by name. Each counts the jobs of the quotas below it. */
    List<TrendsBody.Team> withTheirChildren(List<String> teams) {
        Map<String, double[]> held = new TreeMap<>();
        teams.stream().limit(MOST_SHOWN).forEach(team -> held.put(team, new double[intervals.count]));
        eachTenant(held(null), tenant -> {
            List<Steps.Piece> sums = teamsOf(tenant).stream()
                    .map(held::get)
                    .filter(Objects::nonNull)
                    .map(intervals::averagingInto)
                    .toList();
            return (from, to, amount) -> sums.forEach(sum -> sum.accept(from, to, amount));
        });
        return held.entrySet().stream()
                .map(team -> team(team.getKey(), team.getValue()))
                .toList();
    }

    /** Counts the tenant's own jobs, and no others. */
    TrendsBody.Team alone(String tenant) {
        double[] held = new double[intervals.count];
        stretches.forEach(stretch -> stretch.each(held(tenant), intervals.averagingInto(held)));
        return team(tenant, held);
    }

    private TrendsBody.Team team(String name, double[] held) {
        QuotaSpec quota = last().quotas().get(name);
        return new TrendsBody.Team(
                name,
                quota == null
                        ? null
                        : new TrendsBody.Quota(
                                quota.parent(),
                                last().quotas().values().stream().anyMatch(other -> name.equals(other.parent())),
                                quota.weight(),
                                quota.guaranteed().keySet().stream()
                                        .map(Dimension::word)
                                        .toList()),
                amounts(i -> held[i]),
                limits(name, this::guaranteeOf),
                amounts(i -> usable[i] * trees.get(i).parts().getOrDefault(name, Double.NaN)),
                limits(name, its -> amountIn(its.max())));
    }

    /** A guarantee that names device types adds up to one of devices. */
    private double guaranteeOf(QuotaSpec quota) {
        return !resource.equals(Dimension.DEVICES) || quota.guaranteed().containsKey(resource)
                ? amountIn(quota.guaranteed())
                : quota.guaranteed().entrySet().stream()
                        .filter(each -> each.getKey().type() != null)
                        .mapToDouble(each -> each.getValue().doubleValue())
                        .reduce(Double::sum)
                        .orElse(Double.NaN);
    }

    private double amountIn(Map<Dimension, Long> amounts) {
        Long amount = amounts.get(resource);
        return amount == null ? Double.NaN : amount.doubleValue();
    }

    private List<@Nullable Double> limits(String name, ToDoubleFunction<QuotaSpec> limit) {
        return amounts(i -> {
            QuotaSpec quota = trees.get(i).quotas().get(name);
            return quota == null ? Double.NaN : limit.applyAsDouble(quota);
        });
    }

    private List<@Nullable Double> amounts(IntToDoubleFunction amount) {
        return intervals.series(i -> resource.inWholeUnits(amount.applyAsDouble(i)));
    }

    /** The tenant's own team, and the quotas above it. */
    private List<String> teamsOf(String tenant) {
        Map<String, QuotaSpec> quotas = last().quotas();
        List<String> teams = new ArrayList<>();
        String team = tenant.equals(Activity.NO_TENANT) && !quotas.isEmpty() ? QuotaSpec.DEFAULT : tenant;
        while (team != null) {
            teams.add(team);
            QuotaSpec quota = quotas.get(team);
            team = quota == null ? null : quota.parent();
        }
        return teams;
    }

    /** Every policy with quotas has the quota default, so that one gets a part only if it is in use. */
    private Tree treeOf(List<QuotaSpec> all) {
        boolean defaultCounts = use.containsKey(Activity.NO_TENANT)
                || use.containsKey(QuotaSpec.DEFAULT)
                || all.stream()
                        .anyMatch(quota -> QuotaSpec.DEFAULT.equals(quota.parent())
                                || (quota.name().equals(QuotaSpec.DEFAULT)
                                        && !quota.guaranteed().isEmpty()));
        List<QuotaSpec> counted = all.stream()
                .filter(quota -> defaultCounts || !quota.name().equals(QuotaSpec.DEFAULT))
                .toList();
        Map<@Nullable String, Double> weightsUnder = new HashMap<>();
        counted.forEach(quota -> weightsUnder.merge(quota.parent(), quota.weight(), Double::sum));
        Map<String, Double> parts = new HashMap<>();
        for (QuotaSpec quota : counted) {
            double ofParent = quota.parent() == null ? 1 : parts.getOrDefault(quota.parent(), 0.0);
            parts.put(
                    quota.name(),
                    quota.weight() == 0
                            ? 0
                            : ofParent * quota.weight() / weightsUnder.getOrDefault(quota.parent(), 1.0));
        }
        return new Tree(all.stream().collect(Collectors.toMap(QuotaSpec::name, quota -> quota)), parts);
    }

    private List<QuotaSpec> quotasAt(long time) {
        Stretch stretch = stretches.stream()
                .filter(each -> each.from() <= time)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        return Objects.requireNonNull(stretch.activity().quotas.floorEntry(time))
                .getValue();
    }

    /** Goes through every tenant's part of what the key measures for the whole group. */
    private void eachTenant(Activity.Key whole, Function<String, Steps.Piece> pieces) {
        for (Stretch stretch : stretches) {
            for (Activity.Key key : stretch.activity().steps.keySet()) {
                if (key.tenant() != null
                        && key.measure() == whole.measure()
                        && Objects.equals(key.dimension(), whole.dimension())) {
                    stretch.each(key, pieces.apply(key.tenant()));
                }
            }
        }
    }

    private Activity.Key held(@Nullable String tenant) {
        return new Activity.Key(Measure.HELD, resource, tenant);
    }

    private Tree last() {
        return trees.get(trees.size() - 1);
    }
}

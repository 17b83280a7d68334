package dev.docket.model;

import java.util.Map;

/**
 * What the jobs of a quota and of those below it hold, in the units of {@link Dimension}.
 *
 * @param used of all that the cluster has, and of all that the quota names
 * @param weightedShare the largest part that it has of anything, over its weight
 */
public record QuotaUse(QuotaSpec quota, int jobs, Map<Dimension, Double> used, double weightedShare) {}

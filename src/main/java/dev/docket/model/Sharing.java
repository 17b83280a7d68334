package dev.docket.model;

import java.time.Duration;
import java.util.List;

/**
 * The options for sharing a cluster between teams.
 *
 * @param quotas a forest, with each parent before its children; empty for none
 */
public record Sharing(List<QuotaSpec> quotas, Duration minRuntime, boolean backfill) {
    public static final Sharing OFF = new Sharing(List.of(), Duration.ZERO, false);
}

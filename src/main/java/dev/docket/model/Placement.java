package dev.docket.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one replica is or goes.
 *
 * @param devices sorted ids; empty without devices, or where a snapshot leaves them to be assumed
 * @param group the affinity group, on hardware with rings
 */
public record Placement(
        String node,
        List<Integer> devices,
        @Nullable String role,
        @Nullable String group) {}

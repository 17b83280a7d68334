package dev.docket.replay.summary;

import java.util.List;

/** The values of one key of the policy that the last runs of a comparison have had, in order. */
public record Sweep(String key, List<String> values) {}

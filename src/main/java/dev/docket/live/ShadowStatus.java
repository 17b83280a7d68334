package dev.docket.live;

import com.fasterxml.jackson.databind.util.RawValue;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the shadow rules compare, as {@code GET /v1/rules/shadow} shows it.
 *
 * @param folders empty if there are no shadow rules
 * @param revision null until a revision has passed
 * @param rounds how many have had each outcome since the start
 * @param differences newest first
 */
public record ShadowStatus(
        List<String> folders,
        @Nullable String revision,
        @Nullable Refusal failure,
        Map<String, Long> rounds,
        List<RawValue> differences) {}

package dev.docket.live;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rules in force, as {@code GET /v1/rules} shows them.
 *
 * @param folders the whole rule set, and then any layers
 * @param previous where a rollback would lead
 * @param pinned null unless a rollback holds
 * @param failure null unless the folders, as they stand, have been refused
 */
public record RulesStatus(
        String revision,
        Instant since,
        List<String> folders,
        @Nullable String previous,
        @Nullable Pinned pinned,
        @Nullable Refusal failure) {

    /** Why the live revision is not that of the folders. */
    public record Pinned(boolean automatic, String reason) {}

    static RulesStatus of(History history, @Nullable Refusal failure) {
        History.Pin pin = history.pin();
        return new RulesStatus(
                history.live(),
                history.since(),
                history.origin(),
                history.previous().orElse(null),
                pin == null ? null : new Pinned(pin.automatic(), pin.reason()),
                failure);
    }
}

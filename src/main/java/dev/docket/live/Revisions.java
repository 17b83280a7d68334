package dev.docket.live;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The revisions that are kept, newest first, as {@code GET /v1/rules/revisions} shows them. */
public record Revisions(List<Revision> revisions) {
    /**
     * One of them.
     *
     * @param previous what was live when it was loaded
     */
    public record Revision(
            String revision,
            Instant loadedAt,
            @Nullable String previous,
            boolean live,
            boolean rolledBackAutomatically) {}

    static Revisions of(History history) {
        return new Revisions(history.revisions().stream()
                .map(entry -> new Revision(
                        entry.revision(),
                        entry.loadedAt(),
                        entry.previous(),
                        entry.revision().equals(history.live()),
                        entry.rolledBackAutomatically()))
                .sorted(Comparator.comparing(Revision::loadedAt).reversed())
                .toList());
    }
}

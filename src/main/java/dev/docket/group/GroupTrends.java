package dev.docket.group;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.docket.api.console.TrendsBody;
import dev.docket.api.console.TrendsBody.Start;
import dev.docket.document.Durations;
import dev.docket.history.Checkpoint;
import dev.docket.history.trends.Activity;
import dev.docket.history.trends.Activity.Stretch;
import dev.docket.history.trends.Trends;
import dev.docket.model.Dimension;
import dev.docket.model.Instants;
import dev.docket.schedule.Scheduler;
import dev.docket.store.HistoryTables.Segment;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the series of plots from groups' histories. Only a history's last segment ever changes, so what has been read of the
 * others is kept, and one request reads only a bounded amount more.
 */
public final class GroupTrends {
    /**
     * What to plot.
     *
     * @param until null for now
     * @param resource null for the one that suits the group
     * @param tenant null for the whole group
     */
    public record Request(
            Duration span,
            @Nullable Instant until,
            @Nullable Dimension resource,
            @Nullable String tenant) {}

    private static final long CHARACTERS_A_REQUEST = 8L << 20;

    private record Key(String group, Segment segment) {}

    private record Known(long lastVersion, Activity activity, long bytes) {}

    private final long charactersARequest;
    private final long mostBytes;
    private final Cache<Key, Known> known;

    public GroupTrends() {
        this(CHARACTERS_A_REQUEST, Runtime.getRuntime().maxMemory() / 8);
    }

    GroupTrends(long charactersARequest, long mostBytes) {
        this.charactersARequest = charactersARequest;
        this.mostBytes = mostBytes;
        this.known = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(mostBytes)
                .<Key, Known>weigher((key, value) -> (int) Math.min(Integer.MAX_VALUE, value.bytes()))
                .build();
    }

    /** Throws {@link Denial} if none of the span is kept, and {@link Unavailable}. */
    public TrendsBody of(StoredHistory history, Request request, Scheduler rules) {
        Instant until = request.until() == null ? history.now : Instants.earlier(request.until(), history.now);
        if (history.segments.isEmpty() || until.isBefore(history.oldest())) {
            throw history.gone(until.toString());
        }
        long wanted = until.minus(request.span()).toEpochMilli();
        long from = Math.max(wanted, history.oldest().toEpochMilli());
        long to = Math.max(from + 1, until.toEpochMilli());
        Start start = from > wanted ? Start.OLDEST_KEPT : Start.AS_ASKED;
        Deque<Stretch> stretches = new ArrayDeque<>();
        long characters = 0;
        long bytes = 0;
        // Going backwards lets a later segment stand in for the time that a clock has run back over.
        for (int i = history.segments.size() - 1; i >= 0 && to > from; i--) {
            Segment segment = history.segments.get(i);
            long begins = Math.max(from, segment.takenAt().toEpochMilli());
            if (begins > to) {
                continue;
            }
            var key = new Key(history.group, segment);
            Known its = known.getIfPresent(key);
            if (its == null || its.lastVersion() != history.lastVersionOf(segment)) {
                if (characters >= charactersARequest) {
                    start = Start.STILL_READING;
                    break;
                }
                Activity activity =
                        Activity.of(Checkpoint.read(history.checkpointOf(segment)), history.commitsOf(segment), rules);
                its = new Known(history.lastVersionOf(segment), activity, activity.bytes());
                known.put(key, its);
                // The first may be another at every request, and must not keep the earlier ones from being read.
                characters += stretches.isEmpty() ? 0 : history.sizeOf(segment);
            }
            stretches.addFirst(new Stretch(its.activity(), begins, to));
            to = begins;
            bytes += its.bytes();
            // Past this, reading more would push this span's own segments out of the cache.
            if (bytes > mostBytes / 2 && to > from && stretches.getLast().to() > to) {
                start = Start.MEMORY;
                break;
            }
        }
        return new Trends(List.copyOf(stretches), request.tenant())
                .of(request.resource(), new TrendsBody.Coverage(start, Durations.text(history.length)));
    }
}

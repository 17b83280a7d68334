package dev.docket.replay.summary;

import dev.docket.api.LeftOut;
import dev.docket.model.PriorityScale;
import dev.docket.model.Resources;
import dev.docket.replay.JobHistory;
import dev.docket.replay.Replay;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The ways in which results are broken down. */
public enum Grouping {
    PRIORITY("byPriority"),
    SIZE("bySize"),
    TENANT("byTenant");

    /** Jobs that share a label, which is empty for those without a tenant. */
    public record Group(String label, List<JobHistory> jobs) {
        public String title() {
            return label.isEmpty() ? "(none)" : label;
        }
    }

    private record Key(long rank, String label) {}

    private final String field;

    Grouping(String field) {
        this.field = field;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String heading() {
        return this == SIZE ? "devices" : word();
    }

    /** The most urgent first, the smallest first, or by name. */
    public List<Group> split(Replay replay) {
        PriorityScale scale = replay.variant().policy().scale();
        Map<Key, List<JobHistory>> groups = new HashMap<>();
        for (JobHistory job : replay.jobs()) {
            groups.computeIfAbsent(key(job, scale), unused -> new ArrayList<>()).add(job);
        }
        return groups.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparingLong(Key::rank).thenComparing(Key::label)))
                .map(group -> new Group(group.getKey().label(), group.getValue()))
                .toList();
    }

    /** For JSON: the parts of each grouping under its field's name. A part gets its label, as in {@code {tenant: a}}, and its jobs. */
    public static <T> Map<String, List<T>> everyWay(
            Replay replay, BiFunction<Map<String, @Nullable Object>, List<JobHistory>, T> part) {
        Map<String, List<T>> parts = new LinkedHashMap<>();
        for (Grouping way : values()) {
            parts.put(
                    way.field,
                    way.split(replay).stream()
                            .map(group -> part.apply(way.label(group), group.jobs()))
                            .toList());
        }
        return parts;
    }

    private Map<String, @Nullable Object> label(Group group) {
        return Collections.singletonMap(
                word(), this == PRIORITY ? group.jobs().get(0).priority() : LeftOut.ifEqual(group.label(), ""));
    }

    private Key key(JobHistory job, PriorityScale scale) {
        return switch (this) {
            case PRIORITY -> {
                int priority = Objects.requireNonNull(job.priority());
                yield new Key(-scale.urgency(priority), scale.label(priority));
            }
            case SIZE -> size(job.milliDevices());
            case TENANT -> new Key(0, Objects.requireNonNullElse(job.spec().tenant(), ""));
        };
    }

    /** Up to each power of two. */
    private static Key size(long milliDevices) {
        if (milliDevices < Resources.MILLI) {
            return milliDevices == 0 ? new Key(-1, "0") : new Key(0, "<1");
        }
        long most = 1;
        while (most * Resources.MILLI < milliDevices) {
            most *= 2;
        }
        return new Key(most, most <= 2 ? Long.toString(most) : (most / 2 + 1) + "-" + most);
    }
}

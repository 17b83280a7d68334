package dev.docket.replay.gate;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.docket.replay.Replay;
import dev.docket.replay.summary.Grouping;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The parts of the jobs for each of which a limit holds. */
public enum Per {
    ALL(null),
    TENANT(Grouping.TENANT),
    PRIORITY(Grouping.PRIORITY),
    SIZE(Grouping.SIZE);

    private final @Nullable Grouping grouping;

    Per(@Nullable Grouping grouping) {
        this.grouping = grouping;
    }

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** By what the baseline makes of each job, so that a candidate cannot hide a loss by giving a job another tenant or priority. */
    List<Grouping.Group> split(Replay baseline) {
        return grouping == null ? List.of(new Grouping.Group("", baseline.jobs())) : grouping.split(baseline);
    }

    /** Such as "tenant speech". */
    String describe(@Nullable String part) {
        return switch (this) {
            case ALL -> "all jobs";
            case TENANT -> part == null ? "jobs without a tenant" : "tenant " + part;
            case PRIORITY -> "priority " + part;
            case SIZE -> "jobs of " + part + ("1".equals(part) ? " device" : " devices");
        };
    }
}

package dev.docket.replay.summary;

import dev.docket.replay.Variant;
import java.util.Locale;

/** What tells one variant from another at a glance. */
public enum Setting {
    QUEUE,
    PLACEMENT,
    PREEMPTION,
    PRIORITIES,
    RULES;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String in(Variant variant) {
        if (variant.actual() && this != PRIORITIES) {
            return "-";
        }
        return switch (this) {
            case QUEUE -> variant.policy().queue();
            case PLACEMENT -> variant.policy().placement();
            case PREEMPTION -> variant.preempts() ? "on" : "off";
            case PRIORITIES -> variant.policy().scale().range();
            case RULES -> variant.revision();
        };
    }
}

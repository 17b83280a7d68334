package dev.docket.facts;

import java.util.Locale;
import java.util.Set;

/** Asked once for each policy. Facts that its rules insert, such as the rows of a table, stay for every other question. */
public final class Setup {
    private final Set<String> queueModes;
    private final Set<String> placements;

    /** The names that the rules declare are added to these sets. */
    public Setup(Set<String> queueModes, Set<String> placements) {
        this.queueModes = queueModes;
        this.placements = placements;
    }

    /** Makes these valid values of {@code Options.queue}. */
    public void declareQueueModes(String... names) {
        declare(queueModes, names);
    }

    /** Makes these valid values of {@code Options.placement}. */
    public void declarePlacements(String... names) {
        declare(placements, names);
    }

    private static void declare(Set<String> declared, String... names) {
        for (String name : names) {
            if (!name.equals(name.toLowerCase(Locale.ROOT))) {
                throw new IllegalArgumentException(
                        "write \"" + name + "\" in lower case, as rules see the policy's names");
            }
            declared.add(name);
        }
    }
}

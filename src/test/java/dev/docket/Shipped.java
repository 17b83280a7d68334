package dev.docket;

import dev.docket.engine.RuleFiles;
import dev.docket.engine.Rulebook;
import dev.docket.schedule.Scheduler;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The shipped rules, compiled once for all tests. */
public final class Shipped {
    private static final Map<RuleFiles, Rulebook> COMPILED = new ConcurrentHashMap<>();

    public static final Rulebook RULEBOOK = compileOnce(RuleFiles.shipped());
    public static final Scheduler SCHEDULER = new Scheduler(RULEBOOK);

    private Shipped() {}

    /** For sets that several tests use, such as the shipped rules with a recipe. */
    public static Rulebook compileOnce(RuleFiles files) {
        return COMPILED.computeIfAbsent(files, Rulebook::compile);
    }
}

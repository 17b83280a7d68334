package dev.docket.property;

import dev.docket.engine.RuleFiles;
import dev.docket.engine.Rulebook;
import dev.docket.model.PolicySpec;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The shipped rules less preemption.drl, with all of wrong-rules/ beside them. Each wrong rule is given a condition on
 * {@code Options.params}, so that one compilation serves for all and a policy switches on those that it names.
 */
final class WrongRules {
    private static final Pattern RULE = Pattern.compile("rule \"(.+)\"\nwhen\n");
    private static final String SWITCHED = "$0    Policy( param(\"$1\", \"off\") == \"on\" )\n";
    private static final RuleFiles FILES = RuleFiles.in(Path.of("src/test/resources/wrong-rules"));

    static final Scheduler SCHEDULER = compile();

    private WrongRules() {}

    static List<String> namesIn(String file) {
        return namesIn(FILES, file);
    }

    static List<String> namesIn(RuleFiles files, String file) {
        return RULE.matcher(files.texts().get(file))
                .results()
                .map(rule -> rule.group(1))
                .toList();
    }

    static Snapshot switchOn(Snapshot snapshot, String... rules) {
        PolicySpec p = snapshot.policy();
        Map<String, Object> params = Stream.of(rules).collect(Collectors.toMap(rule -> rule, rule -> "on"));
        PolicySpec policy = Policies.with(p, p.gracePeriod(), p.placement(), params);
        return new Snapshot(snapshot.now(), policy, snapshot.nodes(), snapshot.jobs(), snapshot.warnings());
    }

    private static Scheduler compile() {
        TreeMap<String, String> texts = new TreeMap<>(RuleFiles.shipped().texts());
        texts.remove("preemption.drl");
        return new Scheduler(Rulebook.compile(new RuleFiles(texts).plus(switched(FILES))));
    }

    /** The same rules, each off until {@link #switchOn} names it. */
    static RuleFiles switched(RuleFiles files) {
        TreeMap<String, String> texts = new TreeMap<>(files.texts());
        texts.replaceAll((name, text) -> RULE.matcher(text).replaceAll(SWITCHED));
        return new RuleFiles(texts);
    }
}

package dev.docket.engine;

import dev.docket.model.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.modelcompiler.KieBaseBuilder;
import org.kie.api.KieBase;

/** One revision of the rules, compiled. Safe to share between threads. */
public final class Rulebook {
    private final String revision;
    private final RuleFiles files;
    private final KieBase base;
    private final Set<String> fired = ConcurrentHashMap.newKeySet();

    private Rulebook(RuleFiles files, KieBase base) {
        this.revision = files.revision();
        this.files = files;
        this.base = base;
    }

    /** Throws {@link BadRules} if they do not compile. */
    public static Rulebook compile(RuleFiles files) {
        CompiledRules compiled = RuleCompiler.compile(files);
        ClassLoader loader = compiled.load();
        return new Rulebook(
                files,
                KieBaseBuilder.createKieBaseFromModel(
                        compiled.models(loader), RuleBaseFactory.newKnowledgeBaseConfiguration(null, loader)));
    }

    public String revision() {
        return revision;
    }

    public RuleFiles files() {
        return files;
    }

    /** Every rule, by file and line. */
    public List<RuleSource> rules() {
        List<RuleSource> rules = new ArrayList<>();
        files.texts().forEach((name, text) -> {
            Matcher header = Pattern.compile("(?m)^[ \\t]*rule\\s+\"(.*?)\"").matcher(text);
            while (header.find()) {
                int line = text.substring(0, header.start()).split("\n", -1).length;
                rules.add(new RuleSource(header.group(1), files.path(name), line));
            }
        });
        return rules;
    }

    /** The names of the rules that have fired so far, in any session. */
    public Set<String> firedRules() {
        return Set.copyOf(fired);
    }

    /** A working memory in which this policy stands. */
    public RuleSession open(PolicySpec policy) {
        return new RuleSession(base.newKieSession(), policy, fired);
    }
}

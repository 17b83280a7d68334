package dev.docket.engine;

import dev.docket.model.PolicySpec;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.modelcompiler.KieBaseBuilder;
import org.kie.api.KieBase;

/** One revision of the rules, compiled. Safe to share between threads. */
public final class Rulebook {
    private final String revision;
    private final KieBase base;

    private Rulebook(String revision, KieBase base) {
        this.revision = revision;
        this.base = base;
    }

    /** Throws {@link BadRules} if they do not compile. */
    public static Rulebook compile(RuleFiles files) {
        CompiledRules compiled = RuleCompiler.compile(files);
        ClassLoader loader = compiled.load();
        return new Rulebook(
                files.revision(),
                KieBaseBuilder.createKieBaseFromModel(
                        compiled.models(loader), RuleBaseFactory.newKnowledgeBaseConfiguration(null, loader)));
    }

    public String revision() {
        return revision;
    }

    /** A working memory in which this policy stands. */
    public RuleSession open(PolicySpec policy) {
        return new RuleSession(base.newKieSession(), policy);
    }
}

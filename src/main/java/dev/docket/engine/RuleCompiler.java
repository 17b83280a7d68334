package dev.docket.engine;

import dev.docket.model.BadRules;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.drools.compiler.kie.builder.impl.InternalKieModule;
import org.drools.compiler.kie.builder.impl.KieBuilderImpl;
import org.drools.model.codegen.ExecutableModelProject;
import org.drools.modelcompiler.CanonicalKieModule;
import org.kie.api.KieServices;
import org.kie.api.builder.KieFileSystem;
import org.kie.api.builder.Message;
import org.kie.api.builder.ReleaseId;

/** Turns DRL into classes. */
final class RuleCompiler {
    private static final String ROOT = "src/main/resources/";

    private RuleCompiler() {}

    static CompiledRules compile(RuleFiles files) {
        KieServices kie = KieServices.get();
        KieFileSystem sources = kie.newKieFileSystem();
        files.texts().forEach((name, text) -> sources.write(ROOT + name, text.getBytes(StandardCharsets.UTF_8)));
        KieBuilderImpl builder = new KieBuilderImpl(sources, RuleCompiler.class.getClassLoader());
        builder.buildAll(ExecutableModelProject.class);
        List<Message> errors = builder.getResults().getMessages(Message.Level.ERROR);
        if (!errors.isEmpty()) {
            throw new BadRules(errors.stream()
                    .map(error -> error.getPath() + ":" + error.getLine() + ": "
                            + error.getText().lines().findFirst().orElse(""))
                    .collect(Collectors.joining("\n")));
        }
        InternalKieModule module = (InternalKieModule) builder.getKieModule();
        ReleaseId release = module.getReleaseId();
        kie.getRepository().removeKieModule(release);
        Map<String, byte[]> classes = new TreeMap<>();
        for (String file : module.getFileNames()) {
            if (file.endsWith(".class")) {
                classes.put(
                        file.substring(0, file.length() - ".class".length()).replace('/', '.'),
                        Watchdog.instrument(module.getBytes(file)));
            }
        }
        String index =
                new String(module.getBytes(CanonicalKieModule.getModelFileWithGAV(release)), StandardCharsets.UTF_8);
        return new CompiledRules(
                classes, index.lines().skip(1).filter(line -> !line.isBlank()).toList());
    }
}

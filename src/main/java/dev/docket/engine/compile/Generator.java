package dev.docket.engine.compile;

import dev.docket.engine.compile.Complaint.Stage;
import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Block.Kind;
import dev.docket.engine.drl.DrlFile;
import dev.docket.engine.drl.Token;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.drools.codegen.common.GeneratedFile;
import org.drools.compiler.builder.impl.KnowledgeBuilderConfigurationImpl;
import org.drools.compiler.lang.descr.CompositePackageDescr;
import org.drools.drl.ast.descr.ImportDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.drl.parser.DrlParser;
import org.drools.drl.parser.DroolsError;
import org.drools.drl.parser.DroolsParserException;
import org.drools.drl.parser.ParserError;
import org.drools.io.ByteArrayResource;
import org.drools.model.codegen.execmodel.ModelBuilderImpl;
import org.drools.model.codegen.execmodel.PackageSources;
import org.drools.model.codegen.execmodel.generator.DrlxParseUtil;
import org.jboss.logmanager.LogContext;
import org.kie.api.io.Resource;
import org.kie.internal.builder.KnowledgeBuilderError;
import org.kie.internal.builder.KnowledgeBuilderFactory;
import org.kie.internal.builder.conf.ParallelRulesBuildThresholdOption;
import org.kie.util.maven.support.ReleaseIdImpl;

/** Has Drools turn DRL into Java. It drives Drools' builder directly, which leaves nothing in the KIE repository. */
final class Generator {
    // Drools logs generated Java when it is in trouble. The field keeps the logger, and so its level, alive.
    private static final Logger DROOLS_LOG = LogContext.getLogContext().getLogger("org.drools");

    private final List<Complaint> complaints;
    private final Map<String, CompositePackageDescr> packages = new TreeMap<>();
    private final List<Block> blocks = new ArrayList<>();

    Generator(List<Complaint> complaints) {
        this.complaints = complaints;
        DROOLS_LOG.setLevel(Level.OFF);
    }

    /** Empty if there were complaints. Drools may also throw. */
    Optional<GeneratedJava> generate(List<DrlFile> files, Set<Block> omitted) {
        files.forEach(file -> blocks.addAll(file.blocks()));
        blocks.removeAll(omitted);
        for (DrlFile file : files) {
            add(
                    file.textWithout(omitted),
                    blocks.stream().filter(block -> block.file() == file).toList());
        }
        try {
            return complaints.isEmpty() ? build() : Optional.empty();
        } finally {
            // Drools clears it only after a success, and it would pin this build's declared types.
            DrlxParseUtil.clearAccessorCache();
        }
    }

    private void add(String text, List<Block> kept) {
        DrlParser parser = new DrlParser();
        Optional<PackageDescr> parsed = parse(parser, text);
        if (parsed.isEmpty()) {
            int before = complaints.size();
            kept.forEach(this::parseAlone);
            if (complaints.size() == before) {
                complaints.add(new Complaint(Stage.PARSER, null, null, ""));
            }
            return;
        }
        PackageDescr file = parsed.get();
        if (file.getNamespace().isEmpty()) {
            file.setNamespace("defaultpkg");
            file.setName("defaultpkg");
        }
        keepAttributesInFile(file);
        spellOutTimeImports(file);
        CompositePackageDescr whole = packages.get(file.getNamespace());
        if (whole == null) {
            packages.put(file.getNamespace(), new CompositePackageDescr(resource(), file));
        } else {
            whole.addPackageDescr(resource(), file);
        }
    }

    // Drools would apply one file's `dialect` or `salience` to its whole package, the shipped rules included.
    private static void keepAttributesInFile(PackageDescr file) {
        for (RuleDescr rule : file.getRules()) {
            file.getAttributes().forEach(attribute -> rule.getAttributes().putIfAbsent(attribute.getName(), attribute));
        }
        file.getAttributes().clear();
    }

    // `import java.time.*` would make Clock ambiguous in the whole package, even beside an import by name.
    private void spellOutTimeImports(PackageDescr file) {
        if (file.getImports().removeIf(each -> each.getTarget().equals("java.time.*"))) {
            blocks.stream()
                    .flatMap(block -> block.code().tokens().stream())
                    .filter(token -> token.isCapitalised() && !token.is("Clock"))
                    .map(Token::text)
                    .distinct()
                    .filter(name -> Instant.class.getResource(name + ".class") != null)
                    .forEach(name -> file.addImport(new ImportDescr("java.time." + name)));
        }
    }

    private static Optional<PackageDescr> parse(DrlParser parser, String text) {
        try {
            PackageDescr parsed = parser.parse(false, text);
            return parser.hasErrors() ? Optional.empty() : Optional.ofNullable(parsed);
        } catch (DroolsParserException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    // After its first error the parser loses its way, so only that one counts.
    private void parseAlone(Block block) {
        DrlParser parser = new DrlParser();
        String text = block.file().textOf(block.code());
        if (parse(parser, text + "\n").isEmpty()) {
            Optional<DroolsError> first = parser.getErrors().stream().findFirst();
            Token token = first.filter(ParserError.class::isInstance)
                    .map(error -> tokenAt(block, text, (ParserError) error))
                    .orElse(null);
            complaints.add(new Complaint(Stage.PARSER, block, token, ""));
        }
    }

    private static Token tokenAt(Block block, String text, ParserError error) {
        int lineStart = text.lines()
                .limit(Math.max(0, error.getRow() - 1))
                .mapToInt(line -> line.length() + 1)
                .sum();
        int offset = block.code().at(0).start() + (error.getRow() < 1 ? text.length() : lineStart + error.getCol());
        return block.code().tokens().stream()
                .filter(token -> token.end() > offset)
                .findFirst()
                .orElse(block.code().last());
    }

    private Optional<GeneratedJava> build() {
        IdentityHashMap<Resource, Block> blamed = giveEachRuleAResource();
        KnowledgeBuilderConfigurationImpl settings = KnowledgeBuilderFactory.newKnowledgeBuilderConfiguration(
                        null, Generator.class.getClassLoader())
                .as(KnowledgeBuilderConfigurationImpl.KEY);
        // One thread, so that a reload leaves the other cores to requests.
        settings.setOption(ParallelRulesBuildThresholdOption.get(-1));
        boolean oneClassPerRule = true;
        ModelBuilderImpl<PackageSources> builder = new ModelBuilderImpl<>(
                PackageSources::dumpSources, settings, new ReleaseIdImpl("dev.docket", "rules", "1"), oneClassPerRule);
        builder.buildPackages(packages.values());
        for (KnowledgeBuilderError error : builder.getErrors()) {
            complaints.add(new Complaint(
                    Stage.DROOLS, blamed.get(error.getResource()), null, String.valueOf(error.getMessage())));
        }
        if (!complaints.isEmpty()) {
            return Optional.empty();
        }
        List<GeneratedFile> generated = new ArrayList<>();
        List<String> models = new ArrayList<>();
        for (PackageSources sources : builder.getPackageSources()) {
            sources.collectGeneratedFiles(generated);
            models.addAll(sources.getModelNames());
        }
        Map<String, String> sources = new TreeMap<>();
        generated.forEach(file -> sources.put(
                GeneratedJava.className(file.relativePath()), new String(file.contents(), StandardCharsets.UTF_8)));
        return Optional.of(new GeneratedJava(sources, models, blocks));
    }

    // An error often has no line, and never the rule's name, but it does carry the rule's resource.
    private IdentityHashMap<Resource, Block> giveEachRuleAResource() {
        Map<String, Block> named = new HashMap<>();
        blocks.stream()
                .filter(block -> block.kind() == Kind.RULE || block.kind() == Kind.QUERY)
                .forEach(block -> named.put(block.name(), block));
        IdentityHashMap<Resource, Block> blamed = new IdentityHashMap<>();
        for (CompositePackageDescr whole : packages.values()) {
            for (RuleDescr rule : whole.getRules()) {
                rule.setResource(resource());
                blamed.put(rule.getResource(), named.get(rule.getName()));
            }
        }
        return blamed;
    }

    private static Resource resource() {
        return new ByteArrayResource(new byte[] {' '}).setSourcePath("rules.drl");
    }
}

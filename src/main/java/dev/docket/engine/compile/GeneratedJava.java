package dev.docket.engine.compile;

import dev.docket.engine.compile.Complaint.Stage;
import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Block.Kind;
import dev.docket.engine.drl.Code;
import dev.docket.engine.drl.Lexer;
import dev.docket.engine.drl.Token;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.drools.compiler.compiler.io.memory.MemoryFileSystem;
import org.drools.modelcompiler.util.StringUtil;
import org.jspecify.annotations.Nullable;
import org.kie.memorycompiler.CompilationProblem;
import org.kie.memorycompiler.JavaCompilerFactory;
import org.kie.memorycompiler.JavaConfiguration.CompilerType;

/** The Java that Drools has written, and the way back from a place in it to the author's DRL. */
final class GeneratedJava {
    private static final String RULE_CLASS = "_rule_";
    private static final Pattern HELPER_CLASS = Pattern.compile("\\.(Lambda\\w+)|\\b([\\w$]+Accumulate\\d+)");
    private static final Pattern METHOD = Pattern.compile("(?m)^    [a-z][^=(\\n]* ([^ (\\n]+)\\(");
    private static final int CONTEXT_COMPARED = 12;

    private final Map<String, String> sources;
    private final List<String> models;
    private final Map<String, Block> blocksByJavaName = new HashMap<>();
    private final Map<String, Set<Block>> usersOfHelpers = new HashMap<>();

    GeneratedJava(Map<String, String> sources, List<String> models, List<Block> blocks) {
        this.sources = sources;
        this.models = models;
        for (Block block : blocks) {
            String home = block.file().packageName().isEmpty()
                    ? "defaultpkg."
                    : block.file().packageName() + ".";
            switch (block.kind()) {
                case RULE -> blocksByJavaName.put(RULE_CLASS + StringUtil.toId(block.name()), block);
                case QUERY -> blocksByJavaName.put(home + "query_" + StringUtil.toId(block.name()) + "()", block);
                case FUNCTION -> blocksByJavaName.put(home + block.name() + "()", block);
                case DECLARE -> blocksByJavaName.put(home + block.name(), block);
                default -> {}
            }
        }
        sources.forEach((name, source) -> {
            if (name.contains(RULE_CLASS) || models.contains(name)) {
                noteHelpers(name, source);
            }
        });
    }

    static String className(String path) {
        return path.substring(0, path.lastIndexOf('.')).replace('/', '.');
    }

    List<String> models() {
        return models;
    }

    /** The classes of the sources that have no errors. */
    Map<String, byte[]> compile(List<Complaint> complaints) {
        MemoryFileSystem input = new MemoryFileSystem();
        MemoryFileSystem output = new MemoryFileSystem();
        sources.forEach((name, source) -> input.write(path(name), source.getBytes(StandardCharsets.UTF_8)));
        String[] paths = sources.keySet().stream().map(GeneratedJava::path).toArray(String[]::new);
        CompilationProblem[] errors = JavaCompilerFactory.loadCompiler(CompilerType.ECLIPSE, "17")
                .compile(paths, input, output, GeneratedJava.class.getClassLoader())
                .getErrors();
        for (CompilationProblem error : errors) {
            // What Drools calls a column is the offset in the file.
            complaints.addAll(
                    complain(Stage.JAVA, className(error.getFileName()), error.getStartColumn(), error.getMessage()));
        }
        Map<String, byte[]> classes = new TreeMap<>();
        output.getMap().forEach((path, bytes) -> classes.put(className(path.asString()), bytes));
        return classes;
    }

    List<String> rulesIn(String className) {
        return blocksAt(sourceOf(className), 0).stream()
                .filter(block -> block.kind() == Kind.RULE)
                .map(Block::name)
                .toList();
    }

    boolean defines(String className) {
        return sources.containsKey(sourceOf(className));
    }

    boolean isDeclaredType(String className) {
        return blocksByJavaName.containsKey(className);
    }

    /** Complains of the first of these words that the source uses on or near the line. */
    List<Complaint> refuse(String className, int line, List<String> words, String why) {
        String name = sourceOf(className);
        Code code = new Lexer(sources.getOrDefault(name, "")).code();
        List<Token> tokens = code.tokens();
        Token nearest = IntStream.range(0, code.size())
                .filter(i -> !code.at(i + 1).is("=") && !code.at(i + 1).isWord())
                .mapToObj(code::at)
                .filter(token -> words.contains(token.text()) && token.line() >= line - 1)
                .min(Comparator.<Token>comparingInt(token -> Math.abs(token.line() - line))
                        .thenComparingInt(token -> words.indexOf(token.text())))
                .or(() -> tokens.stream().filter(token -> token.line() >= line).findFirst())
                .orElse(null);
        return complain(Stage.GUARD, name, nearest == null ? 0 : nearest.start(), why);
    }

    private List<Complaint> complain(Stage stage, String name, int offset, String text) {
        List<Block> blocks = blocksAt(name, offset);
        if (blocks.isEmpty()) {
            return List.of(new Complaint(stage, null, null, text));
        }
        Code java = new Lexer(sources.getOrDefault(name, "")).code();
        int index = IntStream.range(0, java.size())
                .filter(i -> java.at(i).end() > offset)
                .findFirst()
                .orElse(0);
        return blocks.stream()
                .map(block -> new Complaint(stage, block, counterpart(java, index, block.code()), text))
                .toList();
    }

    /** The author's token that has the same text and the most alike neighbours. */
    private static @Nullable Token counterpart(Code java, int index, Code drl) {
        return IntStream.range(0, drl.size())
                .filter(i -> alike(java.at(index), drl.at(i)))
                .boxed()
                .max(Comparator.comparingInt(i -> run(java, index, drl, i, 1) + run(java, index, drl, i, -1)))
                .map(drl::at)
                .orElse(null);
    }

    private static int run(Code java, int inJava, Code drl, int inDrl, int direction) {
        int length = 1;
        while (length < CONTEXT_COMPARED
                && alike(java.at(inJava + direction * length), drl.at(inDrl + direction * length))) {
            length++;
        }
        return length;
    }

    private static boolean alike(Token java, Token drl) {
        return java.text().equals(drl.text()) || (drl.isWord() && java.text().equalsIgnoreCase("get" + drl.text()));
    }

    private List<Block> blocksAt(String name, int offset) {
        if (name.contains(RULE_CLASS)) {
            return listOf(name.substring(name.indexOf(RULE_CLASS)));
        }
        String home = name.substring(0, name.lastIndexOf('.') + 1);
        if (models.contains(name)) {
            return METHOD.matcher(sources.getOrDefault(name, ""))
                    .results()
                    .takeWhile(method -> method.start() <= offset)
                    .reduce((earlier, later) -> later)
                    .map(method -> listOf(home + method.group(1) + "()"))
                    .orElse(List.of());
        }
        return isDeclaredType(name)
                ? listOf(name)
                : List.copyOf(usersOfHelpers.getOrDefault(name.substring(home.length()), Set.of()));
    }

    private List<Block> listOf(String javaName) {
        return Optional.ofNullable(blocksByJavaName.get(javaName)).stream().toList();
    }

    // Each condition and consequence becomes a class of its own, which rules with the same text share.
    private void noteHelpers(String name, String source) {
        Matcher helper = HELPER_CLASS.matcher(source);
        while (helper.find()) {
            usersOfHelpers
                    .computeIfAbsent(helper.group(helper.group(1) != null ? 1 : 2), unused -> new LinkedHashSet<>())
                    .addAll(blocksAt(name, helper.start()));
        }
    }

    private String sourceOf(String className) {
        String name = className;
        while (!sources.containsKey(name) && name.contains("$")) {
            name = name.substring(0, name.lastIndexOf('$'));
        }
        return name;
    }

    private static String path(String className) {
        return className.replace('.', '/') + ".java";
    }
}

package dev.docket.engine.check;

import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Block.Kind;
import dev.docket.facts.Measure;
import dev.docket.model.Spelling;
import dev.docket.model.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The names that the files of one package can use. As in Drools, they share their imports. */
final class Namespace {
    private static final List<String> OFTEN_IMPORTED =
            List.of(Facts.PACKAGE, "java.util", "java.time", "java.util.stream", "java.util.function", "java.math");

    private final List<Block> blocks;
    private final List<Block> declaredAnywhere;
    private final Map<String, Optional<Shape>> shapes = new HashMap<>();

    Namespace(List<Block> blocks, List<Block> declaredAnywhere) {
        this.blocks = blocks;
        this.declaredAnywhere = declaredAnywhere;
    }

    List<String> names(Kind kind) {
        return all(kind).map(Block::name).toList();
    }

    Stream<Block> all(Kind kind) {
        return blocks.stream().filter(block -> block.kind() == kind);
    }

    /** If so, a name that is found nowhere else may still be valid. */
    boolean importsMembers() {
        return all(Kind.IMPORT).anyMatch(block -> block.code().at(1).is("static", "function"));
    }

    Optional<Shape> type(String name) {
        return shapes.computeIfAbsent(name, this::resolve);
    }

    /** False for a declared type with members that its own block does not show. */
    boolean isFullyKnown(Shape shape) {
        return shape.java() != null
                ? shape.isFact()
                : declaredAnywhere.stream()
                        .noneMatch(block -> block.name().equals(shape.name())
                                && block.code().has("extends", "enum"));
    }

    /** Why {@link #type} is empty. */
    String whyUnknown(String name, String what) {
        List<String> rivals = onDemand(name).stream().map(Class::getName).toList();
        if (rivals.size() > 1) {
            return "%s could be %s; import the one you mean by name".formatted(name, Text.list(rivals, "or"));
        }
        for (String home : OFTEN_IMPORTED) {
            if (load(home + "." + name).isPresent()) {
                return "%s is not imported; add: import %s.%s;"
                        .formatted(name, home, home.equals(Facts.PACKAGE) ? "*" : name);
            }
        }
        if (Shape.of(Measure.class).constants().contains(name)) {
            return "there is no " + name + "; did you mean Measure." + name + "?";
        }
        List<String> known = new ArrayList<>(Facts.names());
        known.addAll(names(Kind.DECLARE));
        known.addAll(List.of("String", "Integer", "Double", "Boolean", "Math", "int", "long", "double", "boolean"));
        return "there is no " + what + " " + name + Spelling.hint(name, known);
    }

    static Optional<Class<?>> load(String name) {
        try {
            return Optional.of(Class.forName(name, false, Namespace.class.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError absent) {
            int dot = name.lastIndexOf('.');
            boolean maybeNested = name.matches(".*\\.[A-Z]\\w*\\.[^.]*");
            return maybeNested ? load(name.substring(0, dot) + "$" + name.substring(dot + 1)) : Optional.empty();
        }
    }

    private Optional<Shape> resolve(String name) {
        Optional<Block> declared =
                declaredAnywhere.stream().filter(block -> sees(block, name)).findFirst();
        if (declared.isPresent()) {
            return declared.map(Shape::of);
        }
        String full = names(Kind.IMPORT).stream()
                .filter(imported -> imported.endsWith("." + name))
                .findFirst()
                .orElse(name);
        return load(full)
                .or(() -> onDemand(name).stream()
                        .filter(type -> type.getPackageName().equals(Facts.PACKAGE))
                        .findFirst())
                .or(() -> Optional.of(onDemand(name))
                        .filter(found -> found.size() == 1)
                        .map(found -> found.get(0)))
                .map(Shape::of);
    }

    private boolean sees(Block declared, String name) {
        String home = declared.file().packageName();
        String full = home + "." + declared.name();
        return name.equals(full)
                || (name.equals(declared.name())
                        && (blocks.contains(declared)
                                || names(Kind.IMPORT).stream().anyMatch(List.of(home, full)::contains)));
    }

    private List<Class<?>> onDemand(String name) {
        return Stream.concat(
                        Stream.of("java.lang"),
                        all(Kind.IMPORT)
                                .filter(block -> block.header().at(1).is("*"))
                                .map(Block::name))
                .distinct()
                .<Class<?>>flatMap(home -> load(home + "." + name).stream())
                .toList();
    }
}

package dev.docket.engine.compile;

import dev.docket.engine.check.Review;
import dev.docket.engine.compile.Complaint.Stage;
import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Block.Kind;
import dev.docket.engine.drl.DrlFile;
import dev.docket.model.BadRules;
import dev.docket.model.RuleError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns DRL into classes, or into all its errors at once. Drools stops at the first stage that fails, so the blocks at
 * fault are left out and the rest is built again.
 *
 * @param <T> what the classes are loaded into
 */
public final class RuleCompiler<T> {
    private static final int MOST_PASSES = 12;
    private static final int MOST_TRIED_ALONE = 20;

    private record Attempt<T>(
            List<Complaint> complaints, @Nullable T loaded) {
        List<Complaint> unplaced() {
            return complaints.stream()
                    .filter(complaint -> complaint.block() == null)
                    .toList();
        }

        /** Whether every stage has had its say. */
        boolean isComplete() {
            return complaints.stream()
                    .allMatch(complaint ->
                            complaint.block() != null && complaint.stage().compareTo(Stage.JAVA) >= 0);
        }
    }

    private final List<DrlFile> files;
    private final Function<CompiledRules, T> load;
    private final List<Block> blocks;
    private final Review review;
    private final Set<Block> omitted = new HashSet<>();
    private final List<RuleError> errors = new ArrayList<>();

    private RuleCompiler(List<DrlFile> files, Function<CompiledRules, T> load) {
        this.files = files;
        this.load = load;
        this.blocks = files.stream().flatMap(file -> file.blocks().stream()).toList();
        this.review = new Review(blocks);
    }

    /**
     * Throws {@link BadRules} with every error. Loading is part of the build, because Drools finds some mistakes only
     * then. One build runs at a time, because Drools caches getters by class name in a static field.
     */
    public static synchronized <T> T compile(List<DrlFile> files, Function<CompiledRules, T> load) {
        return new RuleCompiler<>(files, load).compile();
    }

    private T compile() {
        for (Block block : blocks) {
            List<RuleError> obstacles = review.obstacles(block);
            if (!obstacles.isEmpty()) {
                errors.addAll(obstacles);
                omitted.addAll(withDependents(List.of(block)));
            }
        }
        Attempt<T> attempt;
        int passes = 0;
        do {
            attempt = attempt(omitted);
            boolean placed = attempt.unplaced().size() < attempt.complaints.size();
            report(
                    placed || attempt.isComplete()
                            ? attempt.complaints
                            : place(attempt.unplaced().get(0)));
        } while (!attempt.isComplete() && ++passes < MOST_PASSES);
        blocks.stream()
                .filter(block -> !omitted.contains(block))
                .forEach(block -> errors.addAll(review.silentMistakes(block)));
        if (attempt.loaded == null || !errors.isEmpty()) {
            throw BadRules.of(errors);
        }
        return attempt.loaded;
    }

    private Attempt<T> attempt(Set<Block> without) {
        List<Complaint> complaints = new ArrayList<>();
        try {
            GeneratedJava java =
                    new Generator(complaints).generate(files, without).orElse(null);
            if (java != null) {
                Map<String, byte[]> classes = java.compile(complaints);
                complaints.addAll(Guard.inspect(java, classes));
                if (complaints.isEmpty()) {
                    Map<String, List<String>> rules = new TreeMap<>();
                    classes.keySet().forEach(name -> rules.put(name, java.rulesIn(name)));
                    return new Attempt<>(complaints, load.apply(new CompiledRules(classes, java.models(), rules)));
                }
            }
        } catch (OutOfMemoryError exhausted) {
            throw exhausted;
        } catch (RuntimeException | Error thrown) {
            complaints.add(Complaint.thrown(thrown));
        }
        return new Attempt<>(complaints, null);
    }

    /** Finds a block with which the build fails without saying where: one that looks wrong, or else by halving. */
    private List<Complaint> place(Complaint complaint) {
        List<Block> suspects = blocks.stream()
                .filter(block -> !omitted.contains(block))
                .sorted(Comparator.comparing(Block::kind))
                .toList();
        if (suspects.isEmpty()) {
            throw new IllegalStateException("Drools cannot build even an empty rule set: " + complaint.text());
        }
        for (Kind kind : List.of(Kind.DECLARE, Kind.FUNCTION, Kind.RULE)) {
            List<Complaint> placed = suspects.stream()
                    .filter(block ->
                            block.kind() == kind && !review.diagnose(block).isEmpty())
                    .limit(MOST_TRIED_ALONE)
                    .filter(this::failsWithoutOtherRules)
                    .map(complaint::about)
                    .toList();
            if (!placed.isEmpty()) {
                return placed;
            }
        }
        int passing = 0;
        int failing = suspects.size();
        while (failing - passing > 1) {
            int middle = (passing + failing) / 2;
            if (attempt(keepingOnly(suspects, middle)).unplaced().isEmpty()) {
                passing = middle;
            } else {
                failing = middle;
            }
        }
        // The last block may only have let in an earlier one that depends on it.
        Set<Block> letIn = keepingOnly(suspects, passing);
        letIn.removeAll(keepingOnly(suspects, failing));
        Block culprit = suspects.stream()
                .filter(block ->
                        letIn.contains(block) && !review.diagnose(block).isEmpty())
                .findFirst()
                .orElse(suspects.get(passing));
        return List.of(complaint.about(culprit));
    }

    private boolean failsWithoutOtherRules(Block suspect) {
        Set<Block> without = withDependents(blocks.stream()
                .filter(block -> block.kind() == Kind.RULE && block != suspect)
                .toList());
        without.addAll(omitted);
        return !attempt(without).unplaced().isEmpty();
    }

    private Set<Block> keepingOnly(List<Block> suspects, int count) {
        Set<Block> without = withDependents(suspects.subList(count, suspects.size()));
        without.addAll(omitted);
        return without;
    }

    private void report(List<Complaint> complaints) {
        Map<Block, List<Complaint>> byBlock = new LinkedHashMap<>();
        for (Complaint complaint : complaints) {
            if (complaint.block() != null) {
                byBlock.computeIfAbsent(complaint.block(), unused -> new ArrayList<>())
                        .add(complaint);
            }
        }
        byBlock.forEach(this::report);
        omitted.addAll(withDependents(byBlock.keySet()));
    }

    /** A diagnosis is clearer than any complaint on its line, or than one that has no place. */
    private void report(Block block, List<Complaint> complaints) {
        boolean compiles = complaints.stream().allMatch(complaint -> complaint.stage() == Stage.GUARD);
        List<RuleError> diagnosed = new ArrayList<>(compiles ? List.of() : review.diagnose(block));
        boolean explained = !diagnosed.isEmpty() || complaints.stream().anyMatch(Complaint::isExact);
        if (complaints.get(0).stage() != Stage.PARSER) {
            diagnosed.addAll(review.silentMistakes(block));
        }
        errors.addAll(diagnosed);

        Set<Integer> lines = diagnosed.stream().map(RuleError::line).collect(Collectors.toCollection(HashSet::new));
        for (Complaint complaint : complaints) {

            RuleError error = Rewording.of(review, block, complaint);
            if ((complaint.isExact() || !explained || complaint.stage() == Stage.GUARD) && lines.add(error.line())) {
                errors.add(error);
            }
        }
    }

    /** Otherwise one broken function would be blamed on every rule that calls it. */
    private Set<Block> withDependents(Collection<Block> broken) {
        Set<Block> all = new HashSet<>(broken);
        Deque<Block> unvisited = new ArrayDeque<>(broken);
        while (!unvisited.isEmpty()) {
            Block needed = unvisited.remove();
            blocks.stream()
                    .filter(block -> !all.contains(block) && dependsOn(block, needed) && all.add(block))
                    .forEach(unvisited::add);
        }
        return all;
    }

    private static boolean dependsOn(Block block, Block needed) {
        return switch (needed.kind()) {
            case PACKAGE, IMPORT ->
                block.file() == needed.file() && block.kind().compareTo(Kind.SETTING) > 0;
            case SETTING ->
                needed.code().has("global")
                        && block.code()
                                .has(needed.code()
                                        .at(needed.code().size()
                                                - (needed.code().last().is(";") ? 2 : 1))
                                        .text());
            case DECLARE, FUNCTION, QUERY, RULE -> block.mentions(needed);
            case STRAY -> false;
        };
    }
}

package dev.docket.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.engine.compile.CompiledRules;
import dev.docket.format.PolicyReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuleCacheTest {
    private static final RuleFiles FILES = declaring("first");
    private static final CompiledRules UNLOADABLE =
            new CompiledRules(Map.of("a.B", new byte[] {1}), List.of("a.B"), Map.of());

    @TempDir
    Path folder;

    @Test
    void aHitIsNotCompiled() {
        Rulebook.compile(FILES, folder);
        RuleFiles uncompilable = Marked.text("a.drl", "not DRL");
        cache(uncompilable).write(cache(FILES).read().orElseThrow());

        assertThat(mode(Rulebook.compile(uncompilable, folder))).isEqualTo("first");
    }

    @Test
    void otherContentOrAnotherBuildMisses() {
        cache(FILES).write(UNLOADABLE);

        assertThat(cache(FILES).read()).isPresent();
        assertThat(cache(declaring("second")).read()).isEmpty();
        assertThat(new RuleCache(folder, FILES, "another build").read()).isEmpty();
    }

    @Test
    void aChangedClassIsAnotherBuild() throws IOException {
        Path fact = Files.write(folder.resolve("Job.class"), new byte[] {1});
        String before = Build.fingerprint(folder);
        Files.write(fact, new byte[] {2});

        assertThat(Build.fingerprint(folder)).isNotEqualTo(before);
    }

    @Test
    void aDamagedEntryMisses() throws IOException {
        cache(FILES).write(UNLOADABLE);
        Path entry = entries(folder).get(0);
        byte[] sound = Files.readAllBytes(entry);
        for (int i = 0; i < sound.length; i++) {
            byte[] flipped = sound.clone();
            flipped[i] ^= 1;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, i))) {
                Files.write(entry, damaged);
                assertThat(cache(FILES).read()).isEmpty();
            }
        }
    }

    @Test
    void anEntryThatDoesNotLoadIsReplaced() {
        cache(FILES).write(UNLOADABLE);

        assertThat(mode(Rulebook.compile(FILES, folder))).isEqualTo("first");
        assertThat(cache(FILES).read().orElseThrow().classes()).doesNotContainKey("a.B");
    }

    @Test
    void aFolderThatCannotBeMadeOnlyCostsTime() throws IOException {
        Path blocked = Files.createFile(folder.resolve("file")).resolve("cache");

        assertThat(mode(Rulebook.compile(FILES, blocked))).isEqualTo("first");
    }

    @Test
    void isPrivateAndTrustsNothingElse() throws IOException {
        Path made = folder.resolve("new");
        RuleCache cache = new RuleCache(made, FILES, "build");
        cache.write(UNLOADABLE);
        Path entry = entries(made).get(0);

        assertThat(Files.getPosixFilePermissions(made)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(cache.read()).isPresent();
        Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rw-rw-rw-"));
        assertThat(cache.read()).isEmpty();
    }

    @Test
    void staysBoundedAndLeavesOtherFilesAlone() throws IOException {
        Path other = Files.createFile(folder.resolve("notes.txt"));
        for (int i = 0; i < RuleCache.MOST_ENTRIES + 5; i++) {
            cache(declaring("mode" + i)).write(UNLOADABLE);
        }

        assertThat(entries(folder)).contains(other).hasSize(RuleCache.MOST_ENTRIES + 1);
    }

    private RuleCache cache(RuleFiles files) {
        return new RuleCache(folder, files, Build.ID.orElseThrow());
    }

    private static RuleFiles declaring(String mode) {
        return Marked.text(
                "a.drl",
                "rule \"Mode\" when $s : dev.docket.facts.Setup( ) then $s.declareQueueModes(\"" + mode + "\"); end");
    }

    private static String mode(Rulebook rulebook) {
        return rulebook.open(PolicyReader.defaults()).queueModes().first();
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}

package dev.docket.engine;

import dev.docket.model.BadRules;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * The files of a rule set, each named by its path within its folder.
 *
 * @param paths how messages show each name; a name that is left out shows as itself
 */
public record RuleFiles(SortedMap<String, String> texts, Map<String, String> paths) {
    private static final String SHIPPED = "<shipped>/";
    private static final int LARGEST_FILE = 1 << 20;
    private static final int REVISION_DIGITS = 12;

    public RuleFiles {
        texts = Collections.unmodifiableSortedMap(new TreeMap<>(texts));
        paths = Map.copyOf(paths);
    }

    public RuleFiles(SortedMap<String, String> texts) {
        this(texts, Map.of());
    }

    /** The rules that the build packed. */
    public static RuleFiles shipped() {
        URL anchor = Objects.requireNonNull(RuleFiles.class.getResource("/dev/docket/rules/priority.drl"));
        try {
            if (anchor.openConnection() instanceof JarURLConnection entry) {
                try (FileSystem jar =
                        FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()))) {
                    return read(jar.getPath("/dev/docket/rules"), SHIPPED::concat);
                }
            }
            return read(Path.of(anchor.toURI()).resolveSibling("."), SHIPPED::concat);
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot read the shipped rules", e);
        }
    }

    /** Every {@code *.drl} under the folder. */
    public static RuleFiles in(Path folder) {
        return read(folder, name -> folder.resolve(name).toString());
    }

    /** These files and the added ones, which replace those of the same name. */
    public RuleFiles plus(RuleFiles added) {
        SortedMap<String, String> allTexts = new TreeMap<>(texts);
        Map<String, String> allPaths = new HashMap<>(paths);
        allTexts.putAll(added.texts);
        added.texts.keySet().forEach(name -> allPaths.put(name, added.path(name)));
        return new RuleFiles(allTexts, allPaths);
    }

    /** As its author typed it, or under {@code <shipped>/}. */
    public String path(String name) {
        return paths.getOrDefault(name, name);
    }

    private static RuleFiles read(Path folder, UnaryOperator<String> shown) {
        SortedMap<String, String> texts = new TreeMap<>();
        Map<String, String> paths = new HashMap<>();
        Folder.read(folder, name -> name.toLowerCase(Locale.ROOT).endsWith(".drl"), LARGEST_FILE)
                .forEach((name, bytes) -> {
                    paths.put(name, shown.apply(name));
                    texts.put(name, decode(shown.apply(name), bytes));
                });
        if (texts.isEmpty()) {
            throw new BadRules(folder + ": there is no .drl file in this folder");
        }
        return new RuleFiles(texts, paths);
    }

    /** A hash of the content, whatever the files are called. */
    public String revision() {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            texts.values().stream()
                    .sorted()
                    .forEach(text -> digest.update((text + '\0').getBytes(StandardCharsets.UTF_8)));
            return HexFormat.of().formatHex(digest.digest()).substring(0, REVISION_DIGITS);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String decode(String name, byte[] bytes) {
        boolean wide = bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe && (bytes[1] & 0xfe) == 0xfe;
        Charset charset = wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.replace("\uFEFF", "")
                    .replace("\r\n", "\n")
                    .replace('\r', '\n')
                    .replace('\u00A0', ' ');
        } catch (CharacterCodingException e) {
            throw new BadRules(name + ": this is not UTF-8 text; save it as UTF-8");
        }
    }
}

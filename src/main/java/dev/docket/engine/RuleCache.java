package dev.docket.engine;

import dev.docket.engine.compile.CompiledRules;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;

/** The entry of one rule set in a folder of compiled rules. Whatever goes wrong here costs only time. */
final class RuleCache {
    static final int MOST_ENTRIES = 32;
    private static final int LARGEST_ENTRY = 16 << 20;
    private static final String SUFFIX = ".rules";

    private final Path folder;
    private final String key;
    private final Path entry;

    /** {@code build} stands for everything but the files that decides what they compile to. */
    RuleCache(Path folder, RuleFiles files, String build) {
        this.folder = folder;
        this.key = files.digest(build);
        this.entry = folder.resolve(key + SUFFIX);
    }

    Optional<CompiledRules> read() {
        try {
            if (!Files.isRegularFile(entry) || Files.size(entry) > LARGEST_ENTRY || !isPrivate()) {
                return Optional.empty();
            }
            byte[] bytes = Files.readAllBytes(entry);
            int length = bytes.length - Long.BYTES;
            if (length < 0 || ByteBuffer.wrap(bytes).getLong(length) != checksum(bytes, length)) {
                return Optional.empty();
            }
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
            if (!in.readUTF().equals(key)) {
                return Optional.empty();
            }
            markUsed();
            return Optional.of(decode(in));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    void write(CompiledRules rules) {
        try {
            byte[] bytes = encode(rules);
            if (bytes.length > LARGEST_ENTRY) {
                return;
            }
            if (hasPermissions()) {
                Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectories(folder);
            }
            // Only its owner can read a temporary file. One that a crash leaves behind is pruned like an entry.
            Path draft = Files.createTempFile(folder, "draft", SUFFIX);
            try {
                Files.write(draft, bytes);
                Files.move(draft, entry, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            prune();
        } catch (IOException unwritable) {
            // The next run compiles again.
        }
    }

    // An entry is code that the guard does not see again, so it must not come from another user.
    private boolean isPrivate() throws IOException {
        return !hasPermissions()
                || (PosixFilePermissions.toString(Files.getPosixFilePermissions(entry))
                                .endsWith("------")
                        && !Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_WRITE));
    }

    private boolean hasPermissions() {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private void markUsed() {
        try {
            Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
        } catch (IOException readOnly) {
            // Then nothing is pruned either.
        }
    }

    private void prune() throws IOException {
        Map<Path, FileTime> used = new HashMap<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
            for (Path each : entries) {
                used.put(each, Files.getLastModifiedTime(each));
            }
        }
        List<Path> newestFirst = used.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .toList();
        for (Path stale : newestFirst.subList(Math.min(MOST_ENTRIES, newestFirst.size()), newestFirst.size())) {
            Files.deleteIfExists(stale);
        }
    }

    private byte[] encode(CompiledRules rules) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeUTF(key);
        writeTexts(out, rules.models());
        out.writeInt(rules.classes().size());
        for (Map.Entry<String, byte[]> each : rules.classes().entrySet()) {
            out.writeUTF(each.getKey());
            writeTexts(out, rules.rulesByClass().getOrDefault(each.getKey(), List.of()));
            out.writeInt(each.getValue().length);
            out.write(each.getValue());
        }
        out.writeLong(checksum(bytes.toByteArray(), bytes.size()));
        return bytes.toByteArray();
    }

    private static CompiledRules decode(DataInputStream in) throws IOException {
        List<String> models = readTexts(in);
        Map<String, byte[]> classes = new HashMap<>();
        Map<String, List<String>> rules = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            String name = in.readUTF();
            rules.put(name, readTexts(in));
            classes.put(name, in.readNBytes(in.readInt()));
        }
        return new CompiledRules(classes, models, rules);
    }

    private static void writeTexts(DataOutputStream out, List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }

    private static List<String> readTexts(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }

    private static long checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return crc.getValue();
    }
}

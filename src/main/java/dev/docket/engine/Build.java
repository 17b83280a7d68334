package dev.docket.engine;

import dev.docket.model.BadInput;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Optional;
import java.util.zip.CRC32;
import org.drools.model.Model;

/** Tells one build of Docket from another by content, whatever its version number says. */
final class Build {
    private static final int LARGEST_CLASS = 1 << 22;
    private static final int JAR_INDEX_BYTES = 16 << 20;

    /** Covers Docket, Drools and the Java runtime. Empty if the classes do not come from a jar or a folder. */
    static final Optional<String> ID = identify();

    private Build() {}

    private static Optional<String> identify() {
        try {
            Path docket = home(Build.class);
            Path drools = home(Model.class);
            return Optional.of(String.join(
                    " ",
                    System.getProperty("java.runtime.version"),
                    fingerprint(docket),
                    drools.equals(docket) ? "" : fingerprint(drools)));
        } catch (IOException
                | URISyntaxException
                | IllegalArgumentException
                | FileSystemNotFoundException
                | BadInput unknown) {
            return Optional.empty();
        }
    }

    private static Path home(Class<?> type) throws IOException, URISyntaxException {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        if (source == null || source.getLocation() == null) {
            throw new IOException(type + " has no home");
        }
        return Path.of(source.getLocation().toURI());
    }

    static String fingerprint(Path classes) throws IOException {
        CRC32 crc = new CRC32();
        if (Files.isDirectory(classes)) {
            Folder.read(classes, name -> name.endsWith(".class"), LARGEST_CLASS)
                    .values()
                    .forEach(crc::update);
            return Long.toHexString(crc.getValue());
        }
        // A jar ends in an index with the checksum of every entry, which is far quicker to read than the entries.
        try (FileChannel jar = FileChannel.open(classes)) {
            long start = Math.max(0, jar.size() - JAR_INDEX_BYTES);
            ByteBuffer end = jar.map(FileChannel.MapMode.READ_ONLY, start, jar.size() - start);
            crc.update(end);
            return Long.toHexString(crc.getValue()) + "-" + jar.size();
        }
    }
}

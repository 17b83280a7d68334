package dev.docket.http.access;

import dev.docket.document.Input;
import dev.docket.format.access.Secret;
import dev.docket.format.access.TokensReader;
import dev.docket.live.daemon.FileWatcher;
import dev.docket.live.daemon.Log;
import dev.docket.model.BadInput;
import dev.docket.model.Grant;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tokens in force: those of the file when it last had no mistakes. */
public final class TokenFile {
    /** The bytes of the file, or else why it cannot be read. */
    private record Content(ByteBuffer bytes, String fault) {}

    /** Half a file could hold a token without its limits, so only content that has held still counts. */
    final FileWatcher<Content> watcher = new FileWatcher<>(this::content, this::settled);

    private final Path path;
    private volatile Map<Secret, Grant> grants;
    private Content examined;

    /** Throws {@link BadInput} if the file is unreadable or has mistakes. */
    public TokenFile(Path path) {
        this.path = path;
        Input input = Input.of(path);
        grants = TokensReader.read(input);
        examined = new Content(ByteBuffer.wrap(input.bytes()), "");
    }

    @Nullable Grant grantOf(Secret secret) {
        return grants.get(secret);
    }

    public void watch() {
        watcher.start("tokens");
    }

    private Content content() {
        try {
            return new Content(ByteBuffer.wrap(Input.of(path).bytes()), "");
        } catch (BadInput unreadable) {
            return new Content(ByteBuffer.allocate(0), String.valueOf(unreadable.getMessage()));
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
    private void settled(Content content) {
        if (content.equals(examined)) {
            return;
        }
        examined = content;
        try {
            if (content.fault().isEmpty()) {
                grants = TokensReader.read(
                        new Input(path.toString(), content.bytes().array()));
                Log.info("Tokens in force from " + path + ": " + grants.size());
            }
            content.fault().lines().forEach(TokenFile::complain);
        } catch (BadInput mistakes) {
            String.valueOf(mistakes.getMessage()).lines().forEach(TokenFile::complain);
        }
    }

    private static void complain(String mistake) {
        Log.error("The earlier tokens stay in force: " + mistake);
    }
}

package dev.docket.http;

import dev.docket.document.Input;
import dev.docket.format.Secret;
import dev.docket.format.TokensReader;
import dev.docket.model.BadInput;
import dev.docket.model.Grant;
import dev.docket.model.Printable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The tokens in force: those of the file when it last had no mistakes. */
public final class TokenFile {
    private static final long PAUSE_MILLIS = 300;

    private final Path path;
    private volatile Map<Secret, Grant> grants;
    private byte[] loaded;
    private byte[] seen;
    private String complaint = "";

    /** Throws {@link BadInput} if the file is unreadable or has mistakes. */
    public TokenFile(Path path) {
        this.path = path;
        Input input = Input.of(path);
        grants = TokensReader.read(input);
        loaded = input.bytes();
        seen = loaded;
    }

    @Nullable
    Grant grantOf(Secret secret) {
        return grants.get(secret);
    }

    /** Polls, since file events miss swapped links, which is how Kubernetes updates a secret. */
    @SuppressWarnings("FutureReturnValueIgnored") // It runs for as long as the process does.
    void watch() {
        Executors.newSingleThreadScheduledExecutor(work -> {
                    var thread = new Thread(work, "docket-tokens");
                    thread.setDaemon(true);
                    return thread;
                })
                .scheduleWithFixedDelay(this::look, PAUSE_MILLIS, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Takes only what two looks in a row have seen: half a file could hold a token without its limits. */
    void look() {
        try {
            Input input = Input.of(path);
            boolean settled = Arrays.equals(input.bytes(), seen);
            seen = input.bytes();
            if (settled && !(Arrays.equals(seen, loaded) && complaint.isEmpty())) {
                grants = TokensReader.read(input);
                loaded = seen;
                complaint = "";
                log().info(Printable.of("Tokens in force from " + path + ": " + grants.size()));
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            complain(e instanceof BadInput ? String.valueOf(e.getMessage()) : path + ": " + e.getClass());
        }
    }

    private void complain(String mistakes) {
        if (!mistakes.equals(complaint)) {
            complaint = mistakes;
            mistakes.lines().forEach(line -> log().error(Printable.of("The earlier tokens stay in force: " + line)));
        }
    }

    // Not a constant, as this class is loaded before Quarkus has set up logging.
    private static Logger log() {
        return Logger.getLogger(TokenFile.class);
    }
}

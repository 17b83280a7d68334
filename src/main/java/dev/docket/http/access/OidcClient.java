package dev.docket.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.document.Input;
import dev.docket.format.access.SignOnReader;
import dev.docket.format.access.SignOnSettings;
import dev.docket.model.BadInput;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The server as a client of its provider. Not a record, so that no {@code toString} can show the secret. */
public final class OidcClient {
    private final SignOnSettings settings;
    private final @Nullable String secret;

    /** Throws {@link BadInput} if the file has mistakes, or a file that it names will not do. Opens no socket. */
    public OidcClient(Path file) {
        settings = SignOnReader.read(file);
        secret = settings.clientSecretFile() == null ? null : secretIn(settings.clientSecretFile());
        if (settings.caFile() != null) {
            Certificates.in(settings.caFile());
        }
    }

    public SignOnSettings settings() {
        return settings;
    }

    @Nullable String secret() {
        return secret;
    }

    private static String secretIn(Path file) {
        String secret =
                new String(Input.of(file).bytes(), UTF_8).replace("\uFEFF", "").strip();
        if (secret.lines().count() != 1) {
            throw BadInput.in(file, "expected the client's secret alone, on one line");
        }
        return secret;
    }
}

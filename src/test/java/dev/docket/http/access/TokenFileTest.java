package dev.docket.http.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.format.access.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenFileTest {
    private static final Secret SECRET = Secret.of("0123456789abcdef");
    private static final String ENTRY = "tokens:\n- name: a\n  role: submitter\n  token: 0123456789abcdef\n";

    @Test
    void aHalfWrittenOrMissingFileChangesNothing(@TempDir Path folder) throws IOException {
        Path path = Files.writeString(folder.resolve("tokens"), ENTRY + "  tenant: one\n");
        var tokens = new TokenFile(path);

        Files.writeString(path, ENTRY);
        look(tokens, 2);
        assertThat(tokens.grantOf(SECRET).tenant()).isEqualTo("one");

        Files.delete(path);
        look(tokens, 3);
        assertThat(tokens.grantOf(SECRET).tenant()).isEqualTo("one");

        Files.writeString(path, "tokens:\n");
        look(tokens, 3);
        assertThat(tokens.grantOf(SECRET)).isNull();
    }

    private static void look(TokenFile tokens, int times) {
        for (int look = 0; look < times; look++) {
            tokens.watcher.look();
        }
    }
}

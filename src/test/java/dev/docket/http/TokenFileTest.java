package dev.docket.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.format.Secret;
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
        tokens.look();
        assertThat(tokens.grantOf(SECRET).tenant()).isEqualTo("one");

        Files.delete(path);
        tokens.look();
        tokens.look();
        assertThat(tokens.grantOf(SECRET).tenant()).isEqualTo("one");

        Files.writeString(path, "tokens:\n");
        tokens.look();
        tokens.look();
        assertThat(tokens.grantOf(SECRET)).isNull();
    }
}

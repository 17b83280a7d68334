package dev.docket.cli.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.http.access.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Nothing here listens or connects. */
class AccessOptionsTest {
    @ParameterizedTest
    @CsvSource({
        "0.0.0.0, --allow-host=a.example, give --tokens FILE",
        "::, --allow-host=a.example, give --tokens FILE",
        "127.0.0.1, --tokens=t --allow-anonymous, cannot go with",
        "127.0.0.1, --tokens=absent.yaml, absent.yaml: no such file",
        "127.0.0.1, --oidc=o --allow-anonymous, --oidc refuses anonymous",
        "127.0.0.1, --oidc=absent.yaml, absent.yaml: no such file",
        "127.0.0.1, --tls-key=k, go together",
        "127.0.0.1, --tls-cert=pom.xml --tls-key=k, pom.xml: expected PEM certificates",
        "127.0.0.1, --allow-host=https://a.example, --allow-host takes a name",
        "127.0.0.1, --allow-origin=null, --allow-origin takes a URL"
    })
    void refuses(String host, String options, String message) {
        assertThatThrownBy(() -> on(host, options.split(" "))).hasMessageContaining(message);
    }

    @Test
    void warnsOnlyBeyondLoopback(@TempDir Path folder) throws IOException {
        String tokens = "--tokens=" + Files.writeString(folder.resolve("tokens"), "tokens: []");

        assertThat(on("0.0.0.0", tokens).warnings()).singleElement().asString().contains("--tls-cert");
        assertThat(on("0.0.0.0", "--allow-anonymous").warnings())
                .singleElement()
                .asString()
                .contains("is an admin");
        assertThat(on("127.0.0.1", tokens).warnings()).isEmpty();
        assertThat(on("::1").warnings()).isEmpty();
    }

    @Test
    void singleSignOnProtectsAServerBeyondLoopback(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("oidc.yaml"), """
                issuer: http://login.example
                clientId: docket
                clientSecretFile: secret
                roles: [{value: ops, role: admin}]
                """);
        Files.writeString(folder.resolve("secret"), "\n");
        assertThatThrownBy(() -> on("0.0.0.0", "--oidc=" + file)).hasMessageContaining("the client's secret alone");

        Files.writeString(folder.resolve("secret"), "hush\n");
        Access access = on("0.0.0.0", "--oidc=" + file);
        assertThat(access.isOpen()).isFalse();
        assertThat(access.warnings()).hasSize(2).allMatch(warning -> warning.contains("in clear"));
        assertThat(access.toString()).doesNotContain("hush");
    }

    private static Access on(String host, String... options) throws IOException {
        return CommandLine.populateCommand(new AccessOptions(), options).on(host);
    }
}

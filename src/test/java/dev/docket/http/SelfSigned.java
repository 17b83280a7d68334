package dev.docket.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.http.access.Tls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Makes a certificate for 127.0.0.1 with the JDK's keytool, so that no key is kept in the repository. */
final class SelfSigned {
    private static final String OPTIONS =
            "-genkeypair -alias a -keyalg EC -dname CN=docket -ext san=ip:127.0.0.1 -storepass password -keystore";

    private SelfSigned() {}

    static Tls in(Path folder) throws Exception {
        Path file = folder.resolve("keys.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        var command = Stream.of(Stream.of(keytool), Stream.of(OPTIONS.split(" ")), Stream.of(file.toString()));
        assertThat(new ProcessBuilder(command.flatMap(words -> words).toList())
                        .start()
                        .waitFor())
                .isZero();
        char[] password = "password".toCharArray();
        KeyStore store = KeyStore.getInstance(file.toFile(), password);
        return new Tls(
                Files.writeString(
                        folder.resolve("cert.pem"),
                        pem("CERTIFICATE", store.getCertificate("a").getEncoded())),
                Files.writeString(
                        folder.resolve("key.pem"),
                        pem("PRIVATE KEY", store.getKey("a", password).getEncoded())));
    }

    /** For a server of the tests' own, with the certificate that {@link #in} has made in this folder. */
    static SSLContext serving(Path folder) throws Exception {
        char[] password = "password".toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(folder.resolve("keys.p12").toFile(), password), password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    static String pem(String label, byte[] content) {
        return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(content), label);
    }
}

package dev.docket.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.document.Input;
import dev.docket.format.access.Secret;
import dev.docket.model.BadInput;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A token in clear: the server's own, or one that a command sends. Not a record, so that no {@code toString} can show it. */
public final class Token {
    static final String SCHEME = "Bearer ";

    private static final int RANDOM_BYTES = 32;
    private static final Pattern SIGNED = Pattern.compile("eyJ[\\w-]*+\\.[\\w-]++\\.[\\w-]*+");

    private final String secret;
    private final Secret digest;

    private Token(String secret) {
        this.secret = secret;
        this.digest = Secret.of(secret);
    }

    /** Throws {@link BadInput}, naming {@code source} and never the text. */
    public static Token of(String text, String source) {
        String secret = text.replace("\uFEFF", "").strip();
        if (!Secret.isWellFormed(secret) && !isSigned(secret)) {
            throw BadInput.in(source, Secret.SHAPE);
        }
        return new Token(secret);
    }

    public static Token in(Path file) {
        return of(new String(Input.of(file).bytes(), UTF_8), file.toString());
    }

    /** Whether the text has the shape of a provider's JSON Web Token, which may be longer than any token of a file. */
    static boolean isSigned(String text) {
        return SIGNED.matcher(text).matches();
    }

    /** The content for a new token file. */
    public static byte[] generate() {
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        return (HexFormat.of().formatHex(random) + "\n").getBytes(UTF_8);
    }

    /** The value of an {@code Authorization} header. */
    public String authorization() {
        return SCHEME + secret;
    }

    public boolean is(@Nullable Secret sent) {
        return digest.equals(sent);
    }
}

package dev.docket.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.format.Input;
import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The secret that lets a caller change the live revision. Not a record, so that no {@code toString} can show it. */
public final class AdminToken {
    private static final String SCHEME = "Bearer ";
    private static final Pattern WELL_FORMED = Pattern.compile("[!-~]{16,1024}");
    private static final int RANDOM_BYTES = 32;

    private final String secret;

    private AdminToken(String secret) {
        this.secret = secret;
    }

    /** Throws {@link BadInput}, naming {@code source} and never the text. */
    public static AdminToken of(String text, String source) {
        String secret = text.replace("\uFEFF", "").strip();
        if (!WELL_FORMED.matcher(secret).matches()) {
            throw new BadInput(
                    List.of(new Problem(source, 0, "", "a token is 16 to 1,024 ASCII characters without spaces")));
        }
        return new AdminToken(secret);
    }

    public static AdminToken in(Path file) {
        return of(new String(Input.of(file).bytes(), UTF_8), file.toString());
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

    /** Takes a time that depends only on the length of what the caller sent. */
    boolean isIn(@Nullable String authorization) {
        return authorization != null
                && authorization.regionMatches(/* ignoreCase= */ true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        authorization.substring(SCHEME.length()).strip().getBytes(UTF_8), secret.getBytes(UTF_8));
    }
}

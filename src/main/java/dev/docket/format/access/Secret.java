package dev.docket.format.access;

import dev.docket.document.BadValue;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A token, held as its SHA-256. Equality takes the same time wherever two differ. */
public final class Secret {
    public static final String SHAPE = "a token is 16 to 1,024 ASCII characters without spaces";

    private static final Pattern TOKEN = Pattern.compile("[!-~]{16,1024}");
    private static final Pattern DIGEST = Pattern.compile("\\p{XDigit}{64}");

    private final byte[] digest;

    private Secret(byte[] digest) {
        this.digest = digest;
    }

    public static boolean isWellFormed(String token) {
        return TOKEN.matcher(token).matches();
    }

    public static Secret of(String token) {
        return new Secret(DigestUtils.sha256(token));
    }

    static Secret parseToken(String token) {
        if (!isWellFormed(token)) {
            throw new BadValue("will not do; " + SHAPE);
        }
        return of(token);
    }

    static Secret parseDigest(String hex) {
        if (!DIGEST.matcher(hex).matches()) {
            throw new BadValue("is not a SHA-256, which is 64 hexadecimal digits");
        }
        return new Secret(HexFormat.of().parseHex(hex));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Secret secret && MessageDigest.isEqual(digest, secret.digest);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(digest);
    }
}

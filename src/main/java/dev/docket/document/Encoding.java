package dev.docket.document;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** Turns bytes into text: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. */
public final class Encoding {
    private static final char REPLACEMENT = '\uFFFD';

    private Encoding() {}

    static String decode(byte[] bytes) {
        Charset charset = detect(bytes);
        String text = new String(bytes, charset);
        if (text.indexOf(REPLACEMENT) >= 0) {
            requireWellFormed(bytes, charset);
        }
        return text;
    }

    /** Without a mark, the zero bytes of the first character tell, as in section 5.2 of YAML 1.2. */
    public static Charset detect(byte[] bytes) {
        if (bytes.length < 4) {
            return UTF_8;
        }
        int head = ByteBuffer.wrap(bytes).getInt();
        if (head >>> 16 == 0) {
            return Charset.forName("UTF-32BE");
        }
        if ((head & 0xFFFF) == 0) {
            return Charset.forName("UTF-32LE");
        }
        if (head >>> 16 == 0xFEFF || bytes[0] == 0) {
            return UTF_16BE;
        }
        return head >>> 16 == 0xFFFE || bytes[1] == 0 ? UTF_16LE : UTF_8;
    }

    /** A legacy encoding cannot be told from another, and a wrong guess would silently change tags. */
    private static void requireWellFormed(byte[] bytes, Charset charset) {
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        if (charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError()) {
            int line = 1 + (int) decoded.flip().chars().filter(c -> c == '\n').count();
            throw Unreadable.at(line, "is not valid " + charset + " text; save the file in the UTF-8 encoding");
        }
    }
}

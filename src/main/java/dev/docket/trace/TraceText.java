package dev.docket.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.docket.document.Encoding;
import dev.docket.document.Limits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.PushbackReader;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** The characters of a file, within the limits. Bytes that are not text become U+FFFD, which {@link Row} refuses. */
final class TraceText extends FilterReader {
    private static final String UNPACK = " file; unpack it, or pipe it to standard input as in ";
    private static final String SPREADSHEET = " file; save the sheet as CSV, or unpack the archive";
    private static final Map<String, String> SIGNATURES = Map.of(
            "\u001f\u008b", "is a gzip" + UNPACK + "zcat FILE | docket replay --jobs -",
            "\u00fd7zX", "is an xz" + UNPACK + "xzcat FILE | docket replay --jobs -",
            "(\u00b5/\u00fd", "is a zstd" + UNPACK + "zstdcat FILE | docket replay --jobs -",
            "PK\u0003\u0004", "is an .xlsx, .ods or .zip" + SPREADSHEET,
            "\u00d0\u00cf\u0011\u00e0", "is an .xls file; save the sheet as CSV",
            "PAR1", "is a Parquet file; export it as CSV");

    private final Report report;
    private long length;
    private long rowStart;
    private int line = 1;

    private TraceText(PushbackReader text, Report report) {
        super(text);
        this.report = report;
    }

    static TraceText of(InputStream stream, Report report) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(stream, Integer.BYTES);
        byte[] first = bytes.readNBytes(Integer.BYTES);
        bytes.unread(first);
        SIGNATURES.forEach((signature, message) -> {
            if (new String(first, ISO_8859_1).startsWith(signature)) {
                throw report.refusal(0, message);
            }
        });
        return new TraceText(
                new PushbackReader(new InputStreamReader(bytes, Encoding.detect(first)), TraceLimits.HEAD_LENGTH),
                report);
    }

    /** The beginning of the text, which is still to be read. Drops a byte-order mark. */
    String head() throws IOException {
        char[] buffer = new char[TraceLimits.HEAD_LENGTH];
        String head = new String(buffer, 0, IOUtils.read(in, buffer)).replaceFirst("^\uFEFF+", "");
        ((PushbackReader) in).unread(head.toCharArray());
        return head;
    }

    void startRow(int firstLine) {
        line = firstLine;
        rowStart = length;
    }

    @Override
    public int read(char[] buffer, int offset, int most) throws IOException {
        int read = in.read(buffer, offset, most);
        length += Math.max(0, read);
        if (length > TraceLimits.MAX_BYTES) {
            throw report.refusal(0, TraceLimits.TOO_LARGE);
        }
        if (length - rowStart > TraceLimits.MAX_ROW) {
            throw report.refusal(
                    line, Limits.moreThan(TraceLimits.MAX_ROW, "characters in a row; is a quote left open?"));
        }
        return read;
    }
}

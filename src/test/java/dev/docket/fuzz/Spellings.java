package dev.docket.fuzz;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Ways to write one JSON document, which must all read alike. */
final class Spellings {
    private static final JsonFactory JSON = new JsonFactory();
    private static final List<String> GAPS =
            List.of("", " ", "\r\n", "\u00A0", "\u3000", "\u200B", "// it's “a\n", "# \"b: /*\r", "/* ' // ” \n*/");

    private Spellings() {}

    /** As it is, as pasted from a web page, and as YAML. */
    static List<String> of(String json) {
        try {
            return List.of(json, pasted(json), "---\n" + inAscii(json));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String pasted(String json) throws IOException {
        var random = new Random(json.hashCode());
        var out = new StringBuilder("\uFEFF");
        try (JsonParser parser = JSON.createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                boolean quoted = token == JsonToken.FIELD_NAME || token == JsonToken.VALUE_STRING;
                out.append(pick(GAPS, random)).append(quoted ? quoted(parser.getText(), random) : parser.getText());
                if (token == JsonToken.FIELD_NAME) {
                    out.append(pick(List.of(":", "："), random));
                } else if (!token.isStructStart() && !parser.getParsingContext().inRoot()) {
                    out.append(pick(GAPS, random)).append(pick(List.of(",", "，"), random));
                }
            }
        }
        return out.toString();
    }

    private static String quoted(String text, Random random) {
        String escaped = inAscii(new String(JsonStringEncoder.getInstance().quoteAsString(text)));
        return random.nextBoolean() ? '"' + escaped + '"' : '“' + escaped + '”';
    }

    /** YAML refuses or folds some characters that JSON lets stand. */
    private static String inAscii(String json) {
        return json.chars()
                .mapToObj(c -> c > '~' ? "\\u%04x".formatted(c) : Character.toString(c))
                .collect(Collectors.joining());
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}

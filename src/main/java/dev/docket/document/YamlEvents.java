package dev.docket.document;

import dev.docket.model.Printable;
import java.io.IOException;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** SnakeYAML's events, with its failures put in plain words. */
final class YamlEvents {
    private final String text;
    private final IntUnaryOperator lines;
    private final Parser parser;

    /** SnakeYAML's lines, counted from 0, that begin after a break which no editor shows. */
    private final int[] unseenBreaks;

    private int line;
    private int readSinceEvent;

    YamlEvents(String pasted, IntUnaryOperator lines) {
        this.text = pasted.replace('\u00A0', ' ').replace('\u202F', ' ');
        this.lines = lines;
        this.unseenBreaks = unseenBreaks(text);
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Limits.MAX_BYTES);
        this.parser = new ParserImpl(new StreamReader(new MeteredReader()), options);
    }

    Event next() {
        try {
            Event event = parser.getEvent();
            line = lineOf(event.getStartMark());
            readSinceEvent = 0;
            return event;
        } catch (MarkedYAMLException e) {
            throw Unreadable.at(lineOf(e.getProblemMark()), explain(e));
        } catch (ReaderException e) {
            throw forbidden(e.getCodePoint());
        } catch (YAMLException | IllegalArgumentException e) {
            throw Unreadable.at(line, "not valid YAML: " + Printable.excerpt(String.valueOf(e.getMessage())));
        }
    }

    /** Where the last event began. */
    int line() {
        return line;
    }

    private int lineOf(Mark mark) {
        int unseen = Math.abs(Arrays.binarySearch(unseenBreaks, mark.getLine()) + 1);
        return lines.applyAsInt(mark.getLine() + 1 - unseen);
    }

    /** YAML 1.1 also breaks lines at the separators that word processors and chat programs leave in a text. */
    private static int[] unseenBreaks(String text) {
        IntStream.Builder unseen = IntStream.builder();
        int line = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\u0085' || c == '\u2028' || c == '\u2029') {
                unseen.add(++line);
            } else if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
                line++;
            }
        }
        return unseen.build().toArray();
    }

    private String explain(MarkedYAMLException e) {
        String problem = e.getProblem();
        if (problem.contains("(TAB)")) {
            problem = "a tab; YAML is indented and spaced with spaces";
        } else if (problem.startsWith("mapping values are not allowed")) {
            problem = "a key cannot start here; check the indentation, and quote a value that holds \": \"";
        } else if (problem.startsWith("expected <block end>")) {
            problem = "this does not line up with what is above it; check the indentation";
        }
        String context = e.getContext() == null || e.getContextMark() == null
                ? ""
                : " (" + e.getContext() + " from line " + lineOf(e.getContextMark()) + ")";
        return "not valid YAML at column " + (e.getProblemMark().getColumn() + 1) + ": "
                + Printable.of(problem + context);
    }

    private Unreadable forbidden(int character) {
        long breaks = text.chars()
                .limit(Math.max(0, text.indexOf(character)))
                .filter(c -> c == '\n')
                .count();
        return Unreadable.at(
                lines.applyAsInt((int) breaks + 1),
                String.format(Locale.ROOT, "holds the control character U+%04X; is this a text file?", character));
    }

    /** SnakeYAML takes quadratic time over one long token, so the token must be cut off while it is being read. */
    private final class MeteredReader extends StringReader {
        MeteredReader() {
            super(text);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (readSinceEvent > Limits.MAX_YAML_TOKEN + length) {
                throw Unreadable.tooLarge(line, Limits.MAX_YAML_TOKEN, "characters in one YAML value or comment");
            }
            // SnakeYAML completes a surrogate pair in the slot after the last one read, so leave that slot free.
            int read = super.read(buffer, offset, length > 1 ? length - 1 : length);
            readSinceEvent += read;
            return read;
        }
    }
}

package dev.docket.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.model.Answer;
import dev.docket.model.Explanation;
import dev.docket.model.PriorityScale;
import dev.docket.output.AnswerJson;
import dev.docket.output.AnswerTable;
import dev.docket.output.ExplanationJson;
import dev.docket.output.ExplanationText;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The choice between a result for people and one for programs. */
final class OutputOption {
    private enum Format {
        TABLE,
        JSON;

        /** As it is typed, for help and completion. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json",
            description = "How to print the result. Default: table.")
    private Format format = Format.TABLE;

    void print(Terminal terminal, Supplier<String> table, Terminal.Output json) {
        switch (format) {
            case TABLE -> terminal.print(table.get());
            case JSON -> terminal.print(json);
        }
    }

    /** For what a server has answered. */
    void print(Terminal terminal, Supplier<String> table, JsonNode json) {
        print(terminal, table, out -> out.write((json.toPrettyString() + "\n").getBytes(StandardCharsets.UTF_8)));
    }

    void print(Terminal terminal, Answer answer, PriorityScale scale) {
        print(
                terminal,
                () -> AnswerTable.render(answer, scale),
                out -> AnswerJson.write(answer, out, /* pretty= */ true));
    }

    void print(Terminal terminal, Explanation explanation, PriorityScale scale) {
        print(
                terminal,
                () -> ExplanationText.render(explanation, scale),
                out -> ExplanationJson.write(explanation, out, /* pretty= */ true));
    }
}

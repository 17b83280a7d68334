package dev.docket.cli;

import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The choice between a result for people and one for programs. */
final class OutputOption {
    private enum Format {
        TABLE,
        JSON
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
}

package dev.docket.fuzz;

import dev.docket.Shipped;
import dev.docket.api.Json;
import dev.docket.format.PolicyReader;
import dev.docket.replay.Replay;
import dev.docket.replay.Variant;
import dev.docket.replay.report.ComparisonBody;
import dev.docket.replay.report.ComparisonTable;
import dev.docket.replay.report.Report;
import dev.docket.replay.report.SummaryTable;
import dev.docket.replay.summary.Comparison;
import dev.docket.replay.summary.Summary;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;

/** A trace that is read can be replayed and reported on, here against itself. */
public final class ReplayTarget {
    private static final Variant VARIANT = new Variant(
            "",
            Shipped.SCHEDULER,
            PolicyReader.read(Readings.input("Options: {backfill: true, gracePeriod: 30s, minRuntime: 1m}")),
            List.of());

    private ReplayTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) {

        Readings.unlessRefused(() -> JobsTarget.read(bytes)).ifPresent(trace -> {
            var summary = new Summary(Replay.of(trace, VARIANT, Duration.ofMinutes(30), done -> {}));
            var comparison = new Comparison(List.of(summary, summary));
            (SummaryTable.render(summary) + ComparisonTable.render(comparison))
                    .lines()
                    .forEach(Readings::requirePrintable);
            Json.write(ComparisonBody.of(comparison), OutputStream.nullOutputStream());
            try {
                Report.write(comparison, "in", Duration.ZERO, List.of(), Writer.nullWriter());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}

package dev.docket.bench;

import dev.docket.engine.Rulebook;
import dev.docket.schedule.Scheduler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How much of openb's GPU capacity each placement allocates, by the protocol of the FGD paper. */
final class Packing {
    private static final int SHUFFLES = 10;
    private static final double AHEAD_ON_AVERAGE = 0.5;

    /** The paper's means of ten shuffles at 130%, in percent. */
    private static final Map<String, Double> FGD = new TreeMap<>(
            Map.of("default", 95.39, "cpu250", 93.41, "gpushare100", 86.90, "gpuspec33", 94.55, "multigpu50", 97.18));

    private Packing() {}

    static List<Row> againstFgd(Rulebook shipped, Path folder) throws IOException {
        Scheduler scheduler = new Scheduler(shipped);
        List<Row> rows = new ArrayList<>();
        double ahead = 0;
        for (Map.Entry<String, Double> published : FGD.entrySet()) {
            Openb trace = Openb.in(folder, published.getKey());
            DoubleSummaryStatistics least = allocated(scheduler, trace, "least-fragmentation");
            double points = least.getAverage() - published.getValue();
            ahead += points / FGD.size();
            rows.add(row(
                    "packing " + published.getKey(),
                    text("%.2f%% (%.2f to %.2f)", least.getAverage(), least.getMin(), least.getMax()),
                    text(
                            "FGD: %.2f%%; pack: %.2f%%",
                            published.getValue(),
                            allocated(scheduler, trace, "pack").getAverage()),
                    points,
                    0));
        }
        rows.add(row("packing, mean of the five", "", "FGD", ahead, AHEAD_ON_AVERAGE));
        return rows;
    }

    private static DoubleSummaryStatistics allocated(Scheduler scheduler, Openb trace, String placement) {
        return LongStream.rangeClosed(1, SHUFFLES)
                .mapToDouble(seed -> {
                    Openb queue = trace.oversubscribed(seed);
                    Set<String> started = Rounds.placements(scheduler.decide(new Workload(queue)
                                    .with("/policy/Options", "placement", placement)
                                    .snapshot()))
                            .keySet();
                    long milliGpus = IntStream.range(0, queue.pods().size())
                            .filter(i -> started.contains(Workload.jobId(i)))
                            .mapToLong(i -> queue.pods().get(i).milliGpus())
                            .sum();
                    return milliGpus
                            / 10.0
                            / queue.machines().stream()
                                    .mapToLong(Openb.Machine::gpus)
                                    .sum();
                })
                .summaryStatistics();
    }

    private static Row row(String workload, String docket, String yardstick, double points, double target) {
        return new Row(
                workload,
                docket,
                "",
                yardstick,
                text("%+.2f points", points),
                text("at least %+.1f", target),
                Row.verdict(points >= target));
    }

    private static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}

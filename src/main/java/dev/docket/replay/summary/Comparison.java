package dev.docket.replay.summary;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Several replays of one trace. The first is the baseline. */
public record Comparison(List<Summary> runs, @Nullable Sweep sweep) {
    static final int MOST_AFFECTED = 5;

    public Comparison(List<Summary> runs) {
        this(runs, null);
    }

    public Optional<TradeOff> tradeOff() {
        return Optional.ofNullable(sweep).map(swept -> new TradeOff(swept, runs));
    }

    public Summary baseline() {
        return runs.get(0);
    }

    public List<Summary> others() {
        return runs.subList(1, runs.size());
    }

    /** Over all jobs. */
    public Shift shift(Summary run) {
        return new Shift(baseline().replay.jobs(), run);
    }

    /** Each once, and with the name of its run unless all runs have it. */
    public List<String> warnings() {
        Set<String> warnings = new LinkedHashSet<>();
        if (readsPrioritiesBothWays()) {
            warnings.add("the trace's priorities mean opposite things in these runs:"
                    + " under a TI-ONE policy 0 is the highest, and under a PAI policy 9 is");
        }
        Set<String> shared = new LinkedHashSet<>(baseline().replay.warnings());
        runs.forEach(run -> shared.retainAll(Set.copyOf(run.replay.warnings())));
        for (Summary run : runs) {
            run.replay
                    .warnings()
                    .forEach(text -> warnings.add(shared.contains(text) ? text : run.name() + ": " + text));
        }
        tradeOff().flatMap(TradeOff::warning).ifPresent(warnings::add);
        return List.copyOf(warnings);
    }

    private boolean readsPrioritiesBothWays() {
        long scales = runs.stream()
                .map(run -> run.replay.variant().policy().scale())
                .distinct()
                .count();
        return scales > 1
                && baseline().replay.jobs().stream().anyMatch(job -> job.spec().priority() != null);
    }

    /** Why jobs did not finish, with the name of the run unless all runs agree. */
    public List<String> leftOver() {
        if (runs.stream().map(Summary::leftOver).distinct().count() == 1) {
            return baseline().leftOver();
        }
        List<String> lines = new ArrayList<>();
        runs.forEach(run -> run.leftOver().forEach(line -> lines.add(run.name() + ": " + line)));
        return lines;
    }
}

package dev.docket.replay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** How some jobs fare in one run against the baseline. Only those that finish in both can be compared. */
final class Shift {
    /** One job in both runs. */
    record Pair(JobHistory before, JobHistory after) {
        /** In milliseconds; negative if it finishes sooner. */
        long change() {
            return after.finishedAt - before.finishedAt;
        }
    }

    private final List<Pair> compared = new ArrayList<>();
    int finishOnlyInBaseline;
    int finishOnlyHere;

    /** The jobs are the baseline's. */
    Shift(List<JobHistory> jobs, Summary run) {
        for (JobHistory before : jobs) {
            JobHistory after = run.replay.jobs().get(before.position);
            if (before.finished() && after.finished()) {
                compared.add(new Pair(before, after));
            } else if (before.finished()) {
                finishOnlyInBaseline++;
            } else if (after.finished()) {
                finishOnlyHere++;
            }
        }
    }

    long sooner() {
        return compared.stream().filter(pair -> pair.change() < 0).count();
    }

    long later() {
        return compared.stream().filter(pair -> pair.change() > 0).count();
    }

    long unchanged() {
        return compared.size() - sooner() - later();
    }

    /** NaN if no job can be compared. */
    double meanChange() {
        return compared.stream()
                .mapToDouble(pair -> (double) pair.change())
                .average()
                .orElse(Double.NaN);
    }

    List<Pair> greatestGains() {
        return greatest(-1);
    }

    List<Pair> greatestLosses() {
        return greatest(1);
    }

    private List<Pair> greatest(int sign) {
        return compared.stream()
                .filter(pair -> sign * pair.change() > 0)
                .sorted(Comparator.comparingLong(pair -> -sign * pair.change()))
                .limit(Comparison.MOST_AFFECTED)
                .toList();
    }
}

package dev.docket.replay.summary;

import dev.docket.replay.JobHistory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** How some jobs fare in one run against the baseline. Only those that finish in both can be compared. */
public final class Shift {
    /** One job in both runs. */
    public record Pair(JobHistory before, JobHistory after) {
        /** In milliseconds; negative if it finishes sooner. */
        public long change() {
            return after.finishedAt() - before.finishedAt();
        }
    }

    private final List<Pair> compared = new ArrayList<>();
    int finishOnlyInBaseline;
    int finishOnlyHere;

    /** The jobs are the baseline's. */
    public Shift(List<JobHistory> jobs, Summary run) {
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

    public long sooner() {
        return compared.stream().filter(pair -> pair.change() < 0).count();
    }

    public long later() {
        return compared.stream().filter(pair -> pair.change() > 0).count();
    }

    public long unchanged() {
        return compared.size() - sooner() - later();
    }

    /** NaN if no job can be compared. */
    public double meanChange() {
        return compared.stream()
                .mapToDouble(pair -> (double) pair.change())
                .average()
                .orElse(Double.NaN);
    }

    public List<Pair> greatestGains() {
        return greatest(-1);
    }

    public List<Pair> greatestLosses() {
        return greatest(1);
    }

    private List<Pair> greatest(int sign) {
        return compared.stream()
                .filter(pair -> sign * pair.change() > 0)
                .sorted(Comparator.comparingLong(pair -> -sign * pair.change()))
                .limit(Comparison.MOST_AFFECTED)
                .toList();
    }

    public int finishOnlyInBaseline() {
        return finishOnlyInBaseline;
    }

    public int finishOnlyHere() {
        return finishOnlyHere;
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The jobs that hold each lane in one pass over the queue. */
final class Holds {
    /** A job that cannot start, and the rules that have it hold. {@code turn} orders the holders of a pass. */
    record Holder(JobState job, List<String> rules, int turn) {}

    /** What is left to a job: the plans in lanes that are open to it, and the first job that holds one of the others. */
    record Passage(List<Plan> open, @Nullable Holder holder) {}

    private final Rules rules;
    private final List<List<Holder>> byLane;
    /** For each lane, how many holders from its head are known to let such a job pass. */
    private final SharedWork<int[]> passed;

    private int holders;

    Holds(Rules rules, int lanes) {
        this.rules = rules;
        this.byLane = new ArrayList<>(Collections.nCopies(lanes, List.of()));
        this.passed = new SharedWork<>(() -> new int[lanes], rules.overtaking);
    }

    void add(JobState job, List<Plan> plans, List<String> because) {
        Holder holder = new Holder(job, because, holders++);
        for (Plan plan : plans) {
            if (byLane.get(plan.lane.index).isEmpty()) {
                byLane.set(plan.lane.index, new ArrayList<>(1));
            }
            byLane.get(plan.lane.index).add(holder);
        }
    }

    int holders() {
        return holders;
    }

    Passage passage(Situation asker, List<Plan> plans) {
        if (holders == 0) {
            return new Passage(plans, null);
        }
        int[] passedInLane = passed.of(asker);
        List<Plan> open = new ArrayList<>(plans.size());
        Holder first = null;
        for (Plan plan : plans) {
            int lane = plan.lane.index;
            List<Holder> ahead = byLane.get(lane);
            while (passedInLane[lane] < ahead.size()
                    && rules.overtaking
                            .ask(asker.against(ahead.get(passedInLane[lane]).job()))
                            .yes()) {
                passedInLane[lane]++;
            }
            if (passedInLane[lane] == ahead.size()) {
                open.add(plan);
            } else {
                first = Best.of(first, ahead.get(passedInLane[lane]), Comparator.comparingInt(Holder::turn));
            }
        }
        return new Passage(open, first);
    }
}

package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Booking;
import dev.docket.model.DeviceType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The jobs that hold each lane in one pass over the queue. */
final class Holds {
    /**
     * A job that cannot start, and the rules that have it hold.
     *
     * @param open its plans in the lanes that are open to it
     * @param turn orders the holders of a pass
     */
    record Holder(JobState job, List<Plan> open, List<String> rules, int turn) {}

    /**
     * What is left to a job.
     *
     * @param open its plans in the lanes that are open to it
     * @param holder the first job that holds one of the others
     * @param perhaps those of the others whose first holder lets it pass unless that is a delay
     */
    record Passage(List<Plan> open, @Nullable Holder holder, List<Plan> perhaps) {}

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

    Holder add(Queued queued, List<Plan> open, List<String> because) {
        Holder holder = new Holder(queued.job, open, because, holders++);
        for (Plan plan : queued.prospects.plans()) {
            if (byLane.get(plan.lane.index).isEmpty()) {
                byLane.set(plan.lane.index, new ArrayList<>(1));
            }
            byLane.get(plan.lane.index).add(holder);
        }
        return holder;
    }

    int holders() {
        return holders;
    }

    Passage passage(Situation asker, List<Plan> plans) {
        if (holders == 0) {
            return new Passage(plans, null, List.of());
        }
        int[] passedInLane = passed.of(asker);
        List<Plan> open = new ArrayList<>(plans.size());
        List<Plan> perhaps = new ArrayList<>(0);
        Holder first = null;
        for (Plan plan : plans) {
            int lane = plan.lane.index;
            List<Holder> ahead = byLane.get(lane);
            for (; passedInLane[lane] < ahead.size(); passedInLane[lane]++) {
                Holder holder = ahead.get(passedInLane[lane]);
                Ruling ruling = rules.overtaking.ask(asker.against(holder.job()));
                if (!ruling.yes()) {
                    first = Best.of(first, holder, Comparator.comparingInt(Holder::turn));
                    if (ruling.has(Ruling.Rider.UNLESS_IT_DELAYS)) {
                        perhaps.add(plan);
                    }
                    break;
                }
            }
            if (passedInLane[lane] == ahead.size()) {
                open.add(plan);
            }
        }
        return new Passage(open, first, perhaps);
    }

    /** Nothing holds the lane of its reserved place. If it could pass the holders of the others, it would have evicted in vain. */
    List<Plan> openToReserved(Situation asker, Queued queued) {
        DeviceType reserved = Booking.typeOf(Objects.requireNonNull(queued.reservation));
        List<Plan> open = passage(asker, queued.prospects.plans()).open();
        return queued.prospects.plans().stream()
                .filter(plan -> open.contains(plan) || Objects.equals(plan.lane.type, reserved))
                .toList();
    }

    /** The holders of the plan's lane that the job may pass only if it does not delay them. Null if one bars it outright. */
    @Nullable
    List<Holder> notToDelay(Situation asker, Plan plan) {
        List<Holder> found = new ArrayList<>();
        for (Holder holder : byLane.get(plan.lane.index)) {
            Ruling ruling = rules.overtaking.ask(asker.against(holder.job()));
            if (!ruling.yes() && !ruling.has(Ruling.Rider.UNLESS_IT_DELAYS)) {
                return null;
            }
            if (!ruling.yes()) {
                found.add(holder);
            }
        }
        return found;
    }
}

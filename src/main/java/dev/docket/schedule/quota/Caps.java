package dev.docket.schedule.quota;

import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Booking;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.Resources;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.Totals;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How much more a job may take under the caps that the rules have set for it. It follows the cluster. */
public record Caps(ClusterState cluster, Verdict.Caps verdict) {
    /** Sums of shares that differ from a cap only by rounding are within it. */
    private static final double SLACK = 1e-9;

    /** A cap that would be passed, in its own units. */
    public record Breach(Verdict.Cap cap, double held, double asked) {
        /** Whether it would be passed even if nothing were held. */
        public boolean isByItself() {
            return asked > cap.most() + SLACK;
        }
    }

    /** The plans by which the job would stay within all of them. */
    public List<Plan> admitted(List<Plan> plans) {
        return verdict.caps().isEmpty()
                ? plans
                : plans.stream().filter(plan -> breach(plan) == null).toList();
    }

    public @Nullable Breach breach(Plan plan) {
        return breach(List.of(), requestsOf(plan.replicas));
    }

    /** How many of the plan's surplus replicas they leave room for. */
    int surplus(Plan plan) {
        int most = Math.max(0, Math.min(plan.surplus.size(), verdict.mostReplicas() - plan.replicas.size()));
        if (verdict.caps().isEmpty()) {
            return most;
        }
        int low = 0;
        for (int high = most; low < high; ) {
            int count = (low + high + 1) >>> 1;
            if (breach(plan.taking(count)) == null) {
                low = count;
            } else {
                high = count - 1;
            }
        }
        return low;
    }

    /** For a job that is running. */
    public boolean admitsMore(JobState job, List<ReplicaShape> replicas) {
        return job.bookings().size() + replicas.size() <= verdict.mostReplicas()
                && (verdict.caps().isEmpty()
                        || breach(job.bookings().stream().map(Booking::request).toList(), requestsOf(replicas))
                                == null);
    }

    /** A job counts once in each group, so only for those in which it has no replica yet. */
    private @Nullable Breach breach(List<ResourceRequest> present, List<ResourceRequest> more) {
        List<ResourceRequest> all =
                Stream.concat(present.stream(), more.stream()).toList();
        for (Verdict.Cap cap : verdict.caps()) {
            List<ResourceRequest> before = cap.group().grouping().among(present, ResourceRequest::type);
            List<ResourceRequest> after = cap.group().grouping().among(all, ResourceRequest::type);
            double asked = amount(cap.counted(), sum(after).plus(-1, sum(before)));
            double held = asked > 0 ? amount(cap.counted(), cluster.totalsOf(cap.group())) : 0;
            if (asked > 0 && held + asked > cap.most() + SLACK) {
                return new Breach(cap, held, asked);
            }
        }
        return null;
    }

    private static List<ResourceRequest> requestsOf(List<ReplicaShape> replicas) {
        return replicas.stream().map(shape -> shape.request).toList();
    }

    private static Totals sum(List<ResourceRequest> replicas) {
        Totals sum = new Totals(replicas.isEmpty() ? 0 : 1, 0, 0, 0);
        for (ResourceRequest request : replicas) {
            sum = sum.plus(
                    1, new Totals(0, (double) request.milliCpu(), (double) request.memory(), request.mostPortions()));
        }
        return sum;
    }

    private static double amount(Verdict.Counted counted, Totals totals) {
        return switch (counted) {
            case JOBS -> totals.jobs();
            case DEVICES -> (double) totals.portions() / ResourceRequest.WHOLE;
            case CPU -> totals.milliCpu() / Resources.MILLI;
            case MEMORY -> totals.memory();
        };
    }
}

package dev.docket.schedule.session;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.PastUse;
import dev.docket.model.Resources;
import dev.docket.schedule.placement.plan.ReplicaNeed;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.PastUsage;
import dev.docket.state.SettledPriority;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Has the rules say to which quota some past use counts, as they would of a job like those that it was used by. */
record UsageSamples(PolicyRules rules, ClusterState cluster) {
    PastUsage.Sample of(PastUse.Key key) {
        DeviceType type = key.deviceType();
        var role = new JobSpec.Role(
                null,
                1,
                new Resources(0, 0, Resources.MILLI, Stream.ofNullable(type).toList(), key.virtual()));
        JobSpec spec = JobSpec.builder("past use", cluster.time().now())
                .tenant(key.tenant())
                .user(key.user())
                .tags(key.tags())
                .roles(List.of(role))
                .build();
        JobState job = new JobState(0, spec, cluster.time(), rules.policy.scale());
        job.settlePriority(new SettledPriority(rules.policy.defaultPriority(), "default", List.of()), Instant.MAX);
        EvaluationContext asker = new EvaluationContext(cluster, job);
        // A rule that is reading past use is still firing, so these questions go to a session of their own.
        String quota =
                cluster.accounts().any() ? rules.aside().membership.ask(asker).quota() : null;
        if (quota != null) {
            job.join(cluster.accounts().named(quota), List.of());
        }
        int portion = key.virtual() == null
                ? ResourceRequest.WHOLE
                : ReplicaNeed.of(asker, role, type, rules.aside()).request().portion();
        return new PastUsage.Sample(job, (double) portion / ResourceRequest.WHOLE);
    }
}

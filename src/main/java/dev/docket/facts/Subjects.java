package dev.docket.facts;

import dev.docket.inquiry.ClusterState;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Reading;
import dev.docket.inquiry.Reading.Scope;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.NodeState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a situation that facts show. */
final class Subjects {
    static final Reading<JobState> JOB = Reading.of(Scope.ASKER, Situation::job);
    static final Reading<ClusterState> CLUSTER = Reading.of(Scope.ASKER, Situation::cluster);
    static final Reading<Situation> ASKER = Reading.of(Scope.ASKER, situation -> situation);
    static final Reading<JobState> OTHER_JOB = Reading.of(Scope.SCANNED, Situation::other);
    static final Reading<Situation.Request> REQUEST = Reading.of(Scope.MODEL, Situation::request);
    static final Reading<@Nullable String> GROUP = Reading.of(Scope.MODEL, Situation::group);
    static final Reading<NodeState> NODE_MODEL = Reading.of(Scope.MODEL, Situation::node);
    static final Reading<NodeState> NODE = Reading.of(Scope.SCANNED, Situation::node);

    static final Reading<Situation> SCANNED = Reading.of(Scope.SCANNED, situation -> situation);
    static final Reading<List<JobState>> RUNNING_JOBS =
            Reading.of(Scope.VOLATILE, situation -> situation.cluster().runningJobs());

    private Subjects() {}
}

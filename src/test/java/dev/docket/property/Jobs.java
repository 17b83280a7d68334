package dev.docket.property;

import dev.docket.model.JobSpec;
import dev.docket.model.JobSpec.Role;
import dev.docket.model.JobSpec.Running;
import dev.docket.model.Placement;
import dev.docket.model.Resources;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Questions about a job, and copies of one with a field changed. */
final class Jobs {
    private Jobs() {}

    static JobSpec named(Snapshot snapshot, String id) {
        return snapshot.jobs().stream()
                .filter(job -> job.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new AssertionError("there is no job " + id));
    }

    static Role role(JobSpec job, Placement at) {
        return job.roles().stream()
                .filter(role -> Objects.equals(role.name(), at.role()))
                .findFirst()
                .orElseThrow(() -> new AssertionError(job.id() + " has no role " + at.role()));
    }

    static List<Resources> deviceRequests(JobSpec job) {
        return job.roles().stream()
                .map(Role::resources)
                .filter(Resources::wantsDevices)
                .toList();
    }

    /** All that its replicas take together, in the units of {@link Books#DEVICE}. */
    static int deviceDemand(JobSpec job) {
        return job.roles().stream()
                .mapToInt(role -> role.replicas() * role.resources().deviceCount() * Books.perDevice(role.resources()))
                .sum();
    }

    static JobSpec running(JobSpec job, Instant since, List<Placement> placements) {
        return copy(job, job.queuedAt(), job.roles(), new Running(since, placements));
    }

    static JobSpec queued(JobSpec job, Instant at) {
        return copy(job, at, job.roles(), null);
    }

    static JobSpec withRoles(JobSpec job, List<Role> roles) {
        return copy(job, job.queuedAt(), roles, job.running());
    }

    private static JobSpec copy(JobSpec job, Instant queuedAt, List<Role> roles, Running running) {
        return job.toBuilder().queuedAt(queuedAt).roles(roles).running(running).build();
    }
}

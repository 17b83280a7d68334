package dev.docket.group.state;

import dev.docket.api.DecisionBody;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.Resources;
import dev.docket.store.SearchKeys;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which nodes and device types an entry of the log is about. */
final class EntryKeys {
    private EntryKeys() {}

    /** {@code job} has taken the step that the entry tells of, and was as {@code before} until then. */
    static SearchKeys of(Group group, JobSpec before, JobRecord job, DecisionBody entry) {
        Set<String> nodes = new LinkedHashSet<>();
        Set<DeviceType> types = new LinkedHashSet<>();
        // An entry that names replicas is about those alone.
        if (entry.placements() == null && before.running() != null) {
            for (Placement left : before.running().placements()) {
                nodes.add(left.node());
                addTypes(
                        types,
                        group.unsaved.formerNodes.getOrDefault(left.node(), group.nodes.get(left.node())),
                        left.devices());
            }
        }
        Stream.of(entry.placements(), entry.reserved())
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .forEach(at -> {
                    nodes.add(at.node());
                    addTypes(
                            types,
                            group.nodes.getOrDefault(at.node(), group.unsaved.formerNodes.get(at.node())),
                            Objects.requireNonNullElse(at.devices(), List.of()));
                });
        return SearchKeys.of(job.spec, job.stage, job.outcome, nodes, types.isEmpty() ? accepted(job.spec) : types);
    }

    private static void addTypes(Set<DeviceType> types, @Nullable NodeSpec node, List<Integer> devices) {
        for (int id : devices) {
            NodeSpec.Devices entry = node == null ? null : node.entryOf(id);
            if (entry != null) {
                types.add(entry.type());
            }
        }
    }

    /** Null for any type. */
    private static @Nullable List<DeviceType> accepted(JobSpec job) {
        List<Resources> asked = job.roles().stream()
                .map(JobSpec.Role::resources)
                .filter(Resources::wantsDevices)
                .toList();
        return asked.stream().anyMatch(each -> each.deviceTypes().isEmpty())
                ? null
                : asked.stream()
                        .flatMap(each -> each.deviceTypes().stream())
                        .distinct()
                        .toList();
    }
}

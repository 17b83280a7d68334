package dev.docket.group.state;

import dev.docket.api.GroupBody;
import dev.docket.api.Json;
import dev.docket.api.LeftOut;
import dev.docket.format.GroupSettings;
import dev.docket.model.NodeSpec;
import dev.docket.store.GroupRow;
import dev.docket.store.GroupTables;
import dev.docket.store.JobRow;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Keeps a copy of a group and its rows in step, under the group's lock. */
public final class GroupStorage {
    private GroupStorage() {}

    /** Takes the lock, and reads what other servers have written since. */
    public static void lockAndCatchUp(Group group, GroupTables tables) {
        catchUp(group, tables, tables.lock());
    }

    /** Without the lock, for a copy that is only read. False if a writer has come between, which leaves the copy of no use. */
    public static boolean catchUp(Group group, GroupTables tables) {
        catchUp(group, tables, tables.peek().orElseGet(GroupRow::new));
        return tables.version() == group.row.version;
    }

    private static void catchUp(Group group, GroupTables tables, GroupRow stored) {
        GroupRow known = group.row;
        group.row = stored;
        if (stored.version == known.version) {
            return;
        }
        // A restored back-up has an older version, and rows that are gone cannot say that they have changed.
        boolean afresh = known.version == 0
                || stored.version < known.version
                || stored.removalVersion > known.version
                || stored.droppedEnded > known.lastEnded;
        if (afresh) {
            group.clear();
        }
        if (!Objects.equals(stored.settings, known.settings)) {
            group.settings = stored.settings == null ? null : StoredForm.SETTINGS.read(stored.settings);
            group.session.outdated();
        }
        group.lastRound = stored.lastRound == null ? null : Json.read(stored.lastRound, GroupBody.Round.class);
        group.session.overtaken();

        for (String spec : tables.nodesSince(afresh ? 0 : known.version)) {
            NodeSpec node = StoredForm.NODE.read(spec);
            group.setNode(node.name(), node);
        }
        List<JobRecord> changed = (afresh ? tables.unendedJobs() : tables.jobsSince(known.version))
                .stream()
                        .sorted(Comparator.comparingLong(JobRow::snapshotPosition))
                        .map(JobRecord::of)
                        .toList();
        changed.forEach(group::setJob);
        group.awaited.lookUp(id -> group.jobs.containsKey(id) ? Optional.empty() : tables.ended(id));
        // The server that released them has dropped them.
        group.awaited.takeReleased();
        group.usage.catchUp(tables, afresh ? 0 : known.version, changed);
    }

    /** False if there was nothing to write. */
    public static boolean save(Group group, GroupTables tables, Instant now) {
        UnsavedChanges unsaved = group.unsaved;
        if (!unsaved.any) {
            return false;
        }
        group.unsaved = new UnsavedChanges();
        GroupRow row = group.row;
        row.version++;
        boolean usageDropped = group.usage.save(tables, unsaved.jobs.values(), now);
        row.changedAt = now;
        row.lastRound = LeftOut.ifNull(group.lastRound, Json::text);
        row.removalVersion = unsaved.removal || usageDropped ? row.version : row.removalVersion;

        Map<String, String> nodes = new HashMap<>();
        unsaved.nodes.stream()
                .map(group.nodes::get)
                .filter(Objects::nonNull)
                .forEach(node -> nodes.put(node.name(), StoredForm.NODE.write(node)));
        tables.removeNodes(unsaved.nodes);
        tables.addNodes(nodes, row.version);

        Map<Boolean, List<JobRow>> jobs = unsaved.jobs.values().stream()
                .collect(Collectors.partitioningBy(
                        job -> job.stored, Collectors.mapping(JobRecord::row, Collectors.toList())));
        tables.addJobs(jobs.getOrDefault(false, List.of()), row.version);
        tables.updateJobs(jobs.getOrDefault(true, List.of()), row.version);
        unsaved.jobs.values().forEach(job -> job.stored = true);

        tables.payloads().add(unsaved.payloads.values());
        tables.keys().add(unsaved.keys, now);
        tables.log().append(unsaved.log);
        HistoryRecorder.save(group, unsaved, tables.history(), now);
        if (group.settings != null) {
            dropTheOldest(row, group.settings, group.awaited, tables);
        }
        tables.update(row, group.tally());
        return true;
    }

    private static void dropTheOldest(GroupRow row, GroupSettings settings, AwaitedJobs awaited, GroupTables tables) {
        long seq = row.lastSeq - settings.keptDecisions();
        if (seq > row.droppedSeq) {
            tables.log().drop(row.droppedSeq, seq);
            tables.payloads().drop(row.droppedSeq, seq);
            row.droppedSeq = seq;
        }
        for (long place : awaited.takeReleased()) {
            if (place <= row.droppedEnded) {
                tables.dropEndedJobs(place - 1, place, row.droppedSeq);
            }
        }
        long ended = row.lastEnded - settings.keptEndedJobs();
        if (ended > row.droppedEnded) {
            for (long kept :
                    awaited.ended().subMap(row.droppedEnded + 1, ended + 1).keySet()) {
                tables.dropEndedJobs(row.droppedEnded, kept - 1, row.droppedSeq);
                row.droppedEnded = kept;
            }
            tables.dropEndedJobs(row.droppedEnded, ended, row.droppedSeq);
            row.droppedEnded = ended;
        }
    }
}

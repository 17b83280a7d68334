package dev.docket.group.state;

import dev.docket.history.Change;
import dev.docket.history.Checkpoint;
import dev.docket.model.NodeSpec;
import dev.docket.store.LogRow;
import dev.docket.store.PayloadTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has changed in a group since it was last saved. */
public final class UnsavedChanges {
    public final Set<String> nodes = new HashSet<>();
    final Map<String, JobRecord> jobs = new LinkedHashMap<>();
    final List<LogRow> log = new ArrayList<>();

    /** The new idempotency keys, each with the ids of its jobs. */
    final Map<String, List<String>> keys = new HashMap<>();

    /** By the ids of the new jobs. */
    final Map<String, PayloadTable.Row> payloads = new HashMap<>();

    /** For the history, in order. The first {@code beforeRound} of them have come before the round. */
    final List<Change> changes = new ArrayList<>();

    int beforeRound;

    /** When the round fell due, in milliseconds, if it is run for that reason. */
    @Nullable Long overdueSince;

    /** Null unless the history begins a new segment. */
    @Nullable Checkpoint checkpoint;

    long seqAtCheckpoint;

    /** Whether a node or the whole group has gone. */
    public boolean removal;

    /** Whether anything has, the group's own row included. */
    public boolean any;

    /** The nodes that have been replaced or removed, as they last were. */
    final Map<String, NodeSpec> formerNodes = new HashMap<>();
}

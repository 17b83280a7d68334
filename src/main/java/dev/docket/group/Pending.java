package dev.docket.group;

import dev.docket.store.LogRow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What has changed in a group since it was last saved. */
final class Pending {
    final Set<String> nodes = new HashSet<>();
    final Map<String, KeptJob> jobs = new LinkedHashMap<>();
    final List<LogRow> log = new ArrayList<>();

    /** Whether a node or the whole group has gone. */
    boolean removal;

    /** Whether anything has, the group's own row included. */
    boolean any;
}

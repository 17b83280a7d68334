package dev.docket.kernel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's possible victims by importance, with the room that each level would leave. */
public final class Clearing {
    private static final int NO_JOB = -1;

    /** The node without all victims up to some importance, and the least that a set with that importance can cost. */
    private record Level(NodeState cleared, VictimSet atLeast) {}

    private final NodeState node;
    private final List<Victim> victims;
    private final List<Level> levels = new ArrayList<>();
    private int levelled;

    public Clearing(NodeState node, List<Victim> candidates) {
        this.node = node;
        this.victims = new ArrayList<>(candidates);
        victims.sort(Victim.LEAST_FIRST);
    }

    public boolean isOf(NodeState state) {
        return state == node;
    }

    public List<Victim> victims() {
        return Collections.unmodifiableList(victims);
    }

    /** No set that makes the room is cheaper than this, which names no victims. Null if none does. */
    public @Nullable VictimSet atLeast(Ask ask) {
        for (int i = 0; i < levels.size() || addLevel(); i++) {
            if (levels.get(i).cleared().shortfall(NO_JOB, ask) == null) {
                return levels.get(i).atLeast();
            }
        }
        return null;
    }

    private boolean addLevel() {
        if (levelled == victims.size()) {
            return false;
        }
        Victim cheapest = victims.get(levelled);
        while (levelled < victims.size() && victims.get(levelled).importance() == cheapest.importance()) {
            levelled++;
        }
        return levels.add(new Level(
                node.without(victims.subList(0, levelled)),
                new VictimSet(List.of(), cheapest.importance(), Rank.ZERO.plus(cheapest.cost()))));
    }
}

package dev.docket.schedule.placement;

import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Reading;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import dev.docket.state.node.NodeIndex;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best of a pool's nodes by rating them. It scans the nodes that have the room, and one of each kind of idle node.
 * Once such scans have cost as much as an index would, it keeps the ratings in an index, or for one shape in a tournament.
 */
final class NodeRatings {
    /** A scan of so many nodes is no dearer than keeping an index up to date. */
    private static final int CHEAP_SCAN = 32;

    /** An index costs about as much as so many tournaments. */
    private static final int TOURNAMENTS_PER_INDEX = 4;

    private static final Comparator<Optional<Rank>> UNRATED_FIRST = (one, other) -> one.isPresent() && other.isPresent()
            ? Ranking.BETWEEN_NODES.compare(one.get(), other.get())
            : Boolean.compare(one.isPresent(), other.isPresent());

    /** Whether some rating has depended on the replica's CPU or memory, so that it serves no other shape. */
    boolean restOnAmounts;

    private final boolean forOneShape;
    private int scanned;
    private @Nullable Tournament tournament;
    private @Nullable NodeIndex<Optional<Rank>> index;

    NodeRatings(boolean forOneShape) {
        this.forOneShape = forOneShape;
    }

    /** {@code rate} answers null for a node without a place, and leaves what the rating rests on in {@code read}. */
    @Nullable RatedNode best(
            FreeRoom room,
            JobState job,
            ReplicaShape shape,
            Function<NodeState, @Nullable Rank> rate,
            Set<Reading.Scope> read) {
        Function<NodeState, @Nullable Rank> noting = node -> {
            read.clear();
            Rank rank = rate.apply(node);
            restOnAmounts |= read.contains(Reading.Scope.AMOUNTS);
            return rank;
        };
        if (tournament == null && suitsATournament(shape) && TOURNAMENTS_PER_INDEX * scanned > shape.allowed.size()) {
            tournament = room.newTournament(shape.allowed);
        }
        if (tournament != null) {
            return tournament.best(
                    node -> node.shortfall(job.index(), shape.request) == null ? rate.apply(node) : null);
        }
        if (index == null && scanned > shape.allowed.size()) {
            index = room.newIndex(shape.allowed, node -> Optional.empty(), UNRATED_FIRST);
        }
        return index == null ? scan(room, job, shape, noting, read) : lookUp(index, job, shape, noting);
    }

    /** Which nodes have room for a replica that must be apart depends on its job, and so is no part of a rating. */
    private boolean suitsATournament(ReplicaShape shape) {
        return forOneShape && !shape.request.apart();
    }

    private @Nullable RatedNode scan(
            FreeRoom room,
            JobState job,
            ReplicaShape shape,
            Function<NodeState, @Nullable Rank> rate,
            Set<Reading.Scope> read) {
        @Nullable RatedNode[] best = {null};
        int before = scanned;
        room.forEachDistinct(job, shape, node -> {
            scanned++;
            best[0] = RatedNode.better(best[0], node, rate.apply(node));
            return !read.contains(Reading.Scope.NODE_IDENTITY);
        });
        scanned = suitsATournament(shape) ? scanned : Math.max(before, scanned - CHEAP_SCAN);
        return best[0];
    }

    /** A node is rated only once a replica fits it, as rules may count on the room being there. */
    private static @Nullable RatedNode lookUp(
            NodeIndex<Optional<Rank>> index,
            JobState job,
            ReplicaShape shape,
            Function<NodeState, @Nullable Rank> rate) {
        NodeState node = index.firstFit(job.index(), shape.request);
        while (node != null && index.keyOf(node).isEmpty()) {
            Rank rank = rate.apply(node);
            index.rekey(node, rank == null ? null : Optional.of(rank));
            node = index.firstFit(job.index(), shape.request);
        }
        return node == null ? null : new RatedNode(node, index.keyOf(node).orElseThrow());
    }
}

package dev.docket.inquiry;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that a rule can read from a situation, such as the node's free devices or one tag of the job. Two are equal
 * if they were made by the same getters with equal arguments, so getters must capture nothing.
 */
public final class Reading<T extends @Nullable Object> {
    /** What a value goes with, when one job is set against many nodes, victims or holders in turn. */
    public enum Scope {
        /** The job that asks, the clock or the cluster's totals: the same for all of them. */
        ASKER,
        /** The replica's request, the offer's group, or the node's model: its device type, count and rings. */
        MODEL,
        /** The node, victim or holder itself. */
        SCANNED,
        /** Anything else, which may change whenever a job starts or stops. */
        VOLATILE
    }

    private final Scope scope;
    private final Function<Situation, T> reader;
    private final List<Object> identity;
    private final int hash;

    private Reading(Scope scope, Function<Situation, T> reader, Object... identity) {
        this.scope = scope;
        this.reader = reader;
        this.identity = Arrays.asList(identity);
        this.hash = this.identity.hashCode();
    }

    public static <T extends @Nullable Object> Reading<T> of(Scope scope, Function<Situation, T> getter) {
        return new Reading<>(scope, getter, getter);
    }

    public <R extends @Nullable Object> Reading<R> then(Function<T, R> getter) {
        return new Reading<>(scope, situation -> getter.apply(reader.apply(situation)), this, getter);
    }

    public <A, R extends @Nullable Object> Reading<R> then(BiFunction<T, A, R> getter, A argument) {
        return new Reading<>(
                scope, situation -> getter.apply(reader.apply(situation), argument), this, getter, argument);
    }

    /** What the cluster knows of this value, and that changes only with it. */
    public <R> Reading<R> lookedUp(BiFunction<ClusterState, T, R> getter) {
        return inCluster(scope, getter);
    }

    /** What the cluster knows of this value, and that other jobs can change. */
    public <R> Reading<R> lookedUpLive(BiFunction<ClusterState, T, R> getter) {
        return inCluster(scope == Scope.ASKER ? scope : Scope.VOLATILE, getter);
    }

    private <R> Reading<R> inCluster(Scope resulting, BiFunction<ClusterState, T, R> getter) {
        return new Reading<>(
                resulting, situation -> getter.apply(situation.cluster(), reader.apply(situation)), this, getter);
    }

    T in(Situation situation) {
        return reader.apply(situation);
    }

    Scope scope() {
        return scope;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Reading<?> reading && hash == reading.hash && identity.equals(reading.identity);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}

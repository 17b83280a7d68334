package dev.docket.store;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Conditions that must all hold, with the values of their parameters. */
final class Where {
    private final List<String> conditions = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    Where and(String condition, Object... its) {
        conditions.add(condition);
        values.addAll(List.of(its));
        return this;
    }

    Where and(Where others) {
        return and(others.sql(), others.values());
    }

    /** Null adds no condition. */
    Where andEqual(String column, @Nullable Object value) {
        return value == null ? this : and(column + " = ?", value);
    }

    /** These conditions hold, or else the other one does. */
    Where or(String condition) {
        return conditions.isEmpty() ? this : new Where().and("(" + condition + " OR " + sql() + ")", values());
    }

    String sql() {
        return conditions.isEmpty() ? "1 = 1" : String.join(" AND ", conditions);
    }

    /** With those of the parameters that follow the conditions. */
    Object[] values(Object... following) {
        return Stream.concat(values.stream(), Stream.of(following)).toArray();
    }
}

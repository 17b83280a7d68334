package dev.docket.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection. Values always go as parameters. Every method throws {@link Unavailable}. */
public final class Sql {
    /** Reads the row at which the results stand. */
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Engine engine;

    Sql(Connection connection, Engine engine) {
        this.connection = connection;
        this.engine = engine;
    }

    <T> List<T> query(String statement, Row<T> reader, @Nullable Object... values) {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, values);
            try (ResultSet rows = prepared.executeQuery()) {
                List<T> read = new ArrayList<>();
                while (rows.next()) {
                    read.add(reader.read(rows));
                }
                return read;
            }
        } catch (SQLException failure) {
            throw new Unavailable(failure);
        }
    }

    /** A query that locks its rows until the transaction ends. */
    <T> List<T> lock(String statement, Row<T> reader, @Nullable Object... values) {
        List<T> read = new ArrayList<>();
        try {
            engine.inTurn(() -> read.addAll(query(statement + " FOR UPDATE", reader, values)));
        } catch (SQLException failure) {
            throw new Unavailable(failure);
        }
        return read;
    }

    void update(String statement, @Nullable Object... values) {
        updateEach(statement, List.of(statement), once -> values);
    }

    <T> void updateEach(String statement, Collection<T> items, Function<T, @Nullable Object[]> values) {
        if (items.isEmpty()) {
            return;
        }
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (T item : items) {
                bind(prepared, values.apply(item));
                prepared.addBatch();
            }
            engine.inTurn(prepared::executeBatch);
        } catch (SQLException failure) {
            throw new Unavailable(failure);
        }
    }

    static void execute(Connection connection, String command) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(command);
        }
    }

    static @Nullable Object[] values(@Nullable Object... values) {
        return values;
    }

    static @Nullable Instant time(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i] instanceof Instant time ? (Object) time.toEpochMilli() : values[i]);
        }
    }
}

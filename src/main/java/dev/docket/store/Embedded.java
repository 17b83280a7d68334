package dev.docket.store;

import com.zaxxer.hikari.HikariConfig;
import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;

/** H2, in one file of the data folder. */
final class Embedded implements Engine {
    private static final int LEAST_PERCENT_LIVE = 50;
    private static final int MOST_BYTES_MOVED = 4 << 20;

    /**
     * With a write delay, a commit waits in memory for a background thread, and a checkpoint does not wait for what that
     * thread has begun. Old versions need not be retained, since every commit is synced.
     */
    private static final String SETTINGS =
            ";MODE=PostgreSQL;WRITE_DELAY=0;RETENTION_TIME=1000;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;LOCK_TIMEOUT=10000";

    private final Path file;

    Embedded(Path folder) {
        file = folder.toAbsolutePath().resolve("groups");
        if (file.toString().contains(";")) {
            throw new BadInput(List.of(new Problem(
                    folder.toString(), 0, "", "H2 cannot use a path with a semicolon; choose another with --data")));
        }
    }

    @Override
    public String name() {
        return file + ".mv.db";
    }

    @Override
    public void configure(HikariConfig pool) {
        pool.setDriverClassName(org.h2.Driver.class.getName());
        pool.setJdbcUrl("jdbc:h2:file:" + file + SETTINGS);
    }

    /** Even without a write delay, H2 only writes a commit, and does not sync it. */
    @Override
    public void makeDurable(Connection connection) throws SQLException {
        execute(connection, "CHECKPOINT SYNC");
    }

    /** Its memory may now be ahead of its file, so it must open the file afresh. */
    @Override
    public void abandon(Connection connection) {
        try {
            execute(connection, "SHUTDOWN IMMEDIATELY");
        } catch (SQLException closedAlready) {
            // A failed write closes it too.
        }
    }

    /** The thread that would compact the file is off along with the write delay. */
    @Override
    public void tidy(Connection connection) throws SQLException {
        var session = (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
        MVStore store = session.getDatabase().getStore().getMvStore();
        if (store.compact(LEAST_PERCENT_LIVE, MOST_BYTES_MOVED)) {
            makeDurable(connection);
        }
    }

    private static void execute(Connection connection, String command) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(command);
        }
    }
}

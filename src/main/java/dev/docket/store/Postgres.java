package dev.docket.store;

import com.zaxxer.hikari.HikariConfig;
import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.postgresql.Driver;

/** PostgreSQL, which several servers may share. */
final class Postgres implements Engine {
    /** A server that hangs or is cut off loses its locks after 5 s. A commit is synced whatever the database's default. */
    private static final String SESSION = """
            SET idle_in_transaction_session_timeout = '5s';
            SET lock_timeout = '15s';
            SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'""";

    private final String url;
    private final String name;

    Postgres(String url) {
        Properties parts = Driver.parseURL(url, null);
        if (parts == null) {
            throw new BadInput(List.of(Problem.at(
                    "--database",
                    "is not a URL such as jdbc:postgresql://HOST:5432/DATABASE?user=USER&password=PASSWORD")));
        }
        this.url = url;
        this.name = "PostgreSQL at %s:%s/%s".formatted(parts.get("PGHOST"), parts.get("PGPORT"), parts.get("PGDBNAME"));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void configure(HikariConfig pool) {
        pool.setDriverClassName(Driver.class.getName());
        pool.setJdbcUrl(url);
        pool.setConnectionInitSql(SESSION);
        // What the URL says comes before these.
        pool.addDataSourceProperty("ApplicationName", "docket");
        pool.addDataSourceProperty("connectTimeout", "3");
        pool.addDataSourceProperty("socketTimeout", "30");
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
    }

    /** A long round is no hang. */
    @Override
    public void keepAlive(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SELECT 1");
        }
    }
}

package dev.docket.store;

import com.zaxxer.hikari.HikariConfig;
import java.sql.Connection;
import java.sql.SQLException;

/** What differs between the databases. */
interface Engine {
    /** For messages, so without a password. */
    String name();

    void configure(HikariConfig pool);

    /** After a commit: returns once that would survive a loss of power. */
    default void makeDurable(Connection connection) throws SQLException {}

    /** After a failure, before all connections are given up. */
    default void abandon(Connection connection) {}

    /** Called every few seconds. */
    default void tidy(Connection connection) throws SQLException {}

    /** Called every few seconds on a connection whose transaction is still open. */
    default void keepAlive(Connection connection) throws SQLException {}
}

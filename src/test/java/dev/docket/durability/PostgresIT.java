package dev.docket.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.bench.PostgresCluster;
import dev.docket.store.Database;
import dev.docket.store.Directory;
import dev.docket.store.GroupTables;
import dev.docket.store.LogRow;
import dev.docket.store.SearchedRows;
import dev.docket.store.Unavailable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "durability.all", matches = "true", disabledReason = "needs PostgreSQL")
class PostgresIT {
    private static final Duration TO_RESUME = Duration.ofSeconds(10);

    private static final String REJECT_ALL = """
            package docket;
            import dev.docket.facts.*;
            rule "Nobody" when $a : Admission() then $a.reject("closed", "the queue is closed"); end
            """;
    private static PostgresCluster cluster;

    @TempDir
    Path data;

    private String url;

    @BeforeAll
    static void startCluster() throws Exception {
        // One of the driver's own assertions fails when a batch loses its connection. Servers run without them.
        PostgresIT.class.getClassLoader().setPackageAssertionStatus("org.postgresql", false);
        cluster = new PostgresCluster(
                PostgresCluster.programs().orElseThrow(() -> new AssertionError("PostgreSQL is not installed")));
    }

    @AfterAll
    static void removeCluster() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @BeforeEach
    void createDatabase() throws SQLException {
        url = cluster.newDatabase();
    }

    @Test
    void searchesFindWhatTheyDoInTheEmbeddedDatabase() {
        try (Database database = Database.at(url)) {
            SearchedRows.areFoundIn(database);
        }
    }

    @Test
    void killsLoseNothing() throws Exception {
        Kills.loseNothing(data, url);
    }

    @Test
    void twoServersCarryOnThroughEachFailure() throws Exception {
        try (var one = new ServerProcess(data.resolve("one"), url + "&ApplicationName=one");
                var other = new ServerProcess(data.resolve("other"), url);
                var clients = new Clients(one.ready(), other.ready())) {
            clients.awaitProgress(one, 100);
            setTimer(one, "killed");
            one.kill();
            resumes("killed", clients, other);
            one.launch();
            clients.awaitProgress(one.ready(), 100);

            setTimer(one, "frozen");
            freezeWithALock(one, clients);
            resumes("frozen", clients, other);
            one.signal("CONT");
            resumes("thawed", clients, one);

            for (String mode : List.of("fast", "immediate")) {
                clients.awaitProgress(one, 100);
                setTimer(one, mode);
                long before = clients.refusals.get();
                cluster.stop(mode);
                try {
                    // Long enough for the pools to have slowed their attempts to connect.
                    clients.await(one, "503", () -> clients.refusals.get() > before + 32);
                } finally {
                    cluster.start();
                }
                resumes(mode, clients, one, other);
            }
            clients.audit();
        }
    }

    @Test
    void aSecondServerWithOtherRulesRejectsNothingUntilItRunsAlone() throws Exception {
        Path strict = Files.writeString(data.resolve("strict.drl"), REJECT_ALL);
        try (var one = new ServerProcess(data.resolve("one"), url).ready()) {
            Clients.createGroup(one, "g", "2s", 1);
            one.call("POST", "g/jobs", "{id: runs, resources: {devices: 8}}");
            one.call("POST", "g/jobs", "{id: waits, resources: {devices: 8}}");
            try (var other = new ServerProcess(data.resolve("other"), url, "--add-rules=" + strict).ready()) {
                assertThat(other.log()).contains("AND NOT THIS SERVER'S OWN");
                other.call("POST", "g/jobs", "{id: late, resources: {devices: 8}}");
                assertThat(other.list("g", "jobs"))
                        .map(job -> job.get("state").asText())
                        .containsExactly("running", "waiting", "waiting");

                one.kill();
                other.kill();
                other.launch();
                assertThat(other.ready().get("g/jobs/waits").get("state").asText())
                        .isEqualTo("rejected");
            }
        }
    }

    @Test
    void rulesChangeWhileTheDatabaseIsAwayAndDecideTheGroupsWhenItReturns() throws Exception {
        Path layer = Files.createDirectory(data.resolve("layer"));
        try (var server = new ServerProcess(data.resolve("one"), url, "--add-rules=" + layer).ready()) {
            Clients.createGroup(server, "g", "2s", 1);
            server.call("POST", "g/jobs", "{id: runs, resources: {devices: 8}}");
            server.call("POST", "g/jobs", "{id: waits, resources: {devices: 8}}");
            cluster.stop("fast");
            try {
                Files.writeString(layer.resolve("strict.drl"), REJECT_ALL);
                server.await("the reload", () -> server.log().contains("holds for this server alone"));
            } finally {
                cluster.start();
            }
            server.await("the round", () -> holds("EXISTS (SELECT 1 FROM docket_jobs WHERE state = 'rejected')"));
        }
    }

    @Test
    void manyMayOpenAnEmptyDatabaseAtOnce() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int attempt = 0; attempt < 10; attempt++) {
            String empty = cluster.newDatabase();
            Callable<Database> open = () -> Database.at(empty);
            for (Future<Database> opened : threads.invokeAll(Collections.nCopies(4, open))) {
                try (Database database = opened.get()) {
                    assertThat(database.read(Directory::groups)).isEmpty();
                }
            }
        }
        threads.shutdown();
    }

    @Test
    void aWriterThatIsCutOffInAStatementLosesItsLock() throws Exception {
        int port = URI.create(url.substring("jdbc:".length())).getPort();
        try (var relay = new Relay(port);
                var direct = Database.at(url);
                var remote =
                        Database.at(url.replace(":" + port + "/", ":" + relay.port() + "/") + "&socketTimeout=2")) {
            direct.write(sql -> new GroupTables(sql, "g").lock().version == 0);
            assertThatThrownBy(() -> remote.write(sql -> {
                        var tables = new GroupTables(sql, "g");
                        tables.lock();
                        relay.goSilentAfter(50_000);
                        tables.log().append(List.of(new LogRow(1, "job", null, null, "x".repeat(100_000))));
                        return true;
                    }))
                    .isInstanceOf(Unavailable.class);
            long began = System.nanoTime();
            assertThat(direct.write(sql -> new GroupTables(sql, "g").lock().version == 0))
                    .isTrue();
            assertThat(Duration.ofNanos(System.nanoTime() - began)).isLessThan(TO_RESUME.minusSeconds(2));
            assertThat(holds("NOT EXISTS (SELECT 1 FROM docket_log)")).isTrue();
        }
    }

    @Test
    void aDatabaseOfALaterReleaseIsOneLine() throws Exception {
        Database.at(url).close();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "INSERT INTO docket_schema_history VALUES (99, '99', 'later', 'SQL', 'V99__later.sql', 1, '', NOW(), 1, TRUE)");
        }
        assertThat(refusal(url)).contains("was it last used by a later one?");
        assertThat(holds("(SELECT COUNT(*) FROM docket_schema_history) = 3")).isTrue();
    }

    @Test
    void theFirstStoredFormatOpensWhole() throws Exception {
        var stored = FirstFormat.loadInto(url);
        try (var server = new ServerProcess(data, url)) {
            stored.check(server.ready());
        }
    }

    @Test
    void aWrongUrlIsOneLineWithoutThePassword() throws Exception {
        String password = url.substring(url.lastIndexOf('=') + 1);
        assertThat(refusal(url + "0"))
                .contains("password authentication failed")
                .doesNotContain(password);
        assertThat(refusal(url.replace("?", "x?"))).contains("does not exist").doesNotContain(password);
        assertThat(refusal(url.replace("?", "/x?"))).contains("is not a URL").doesNotContain(password);
    }

    private String refusal(String wrong) throws Exception {
        try (var server = new ServerProcess(data, wrong)) {
            return server.refusal();
        }
    }

    /** A group that nobody calls again, whose victim's grace period ends in a moment. */
    private static void setTimer(ServerProcess server, String group) throws Exception {
        Clients.createGroup(server, group, "2s", 1);
        server.call("POST", group + "/jobs", "{id: victim, resources: {devices: 8}}");
        var urgent = server.call(
                "POST", group + "/jobs", "{id: urgent, kind: service, priority: 0, resources: {devices: 8}}");
        assertThat(urgent.at("/decision/reason/code").asText()).isEqualTo("awaiting-victims");
    }

    private void freezeWithALock(ServerProcess server, Clients clients) throws Exception {
        clients.await(server, "a lock", () -> {
            server.signal("CONT");
            clients.awaitProgress(server, 5);
            server.signal("STOP");
            Thread.sleep(300);
            return holds("""
                    EXISTS (SELECT 1 FROM pg_stat_activity holder, pg_stat_activity waiter
                        WHERE holder.application_name = 'one' AND holder.pid = ANY (pg_blocking_pids(waiter.pid)))""");
        });
    }

    /** The timer is looked at in the database, since any call to its group would run the round. */
    private void resumes(String after, Clients clients, ServerProcess... servers) throws Exception {
        long began = System.nanoTime();
        for (ServerProcess server : servers) {
            clients.awaitProgress(server, 20);
        }
        servers[0].await(
                "the timer",
                () -> holds("NOT EXISTS (SELECT 1 FROM docket_jobs WHERE id = 'urgent' AND state <> 'running')"));
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        System.out.println("Resumed in " + took.toMillis() + " ms: " + after);
        assertThat(took).as(after).isLessThan(TO_RESUME);
    }

    private boolean holds(String condition) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT " + condition)) {
            return row.next() && row.getBoolean(1);
        }
    }
}

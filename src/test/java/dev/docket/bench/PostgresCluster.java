package dev.docket.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A throwaway PostgreSQL on a free loopback port, with its default settings. It goes when it closes, or on Ctrl-C. */
public final class PostgresCluster implements AutoCloseable {
    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");

    /** PostgreSQL refuses to run as root. */
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final String password = UUID.randomUUID().toString();
    private final Path programs;
    private final Path folder = Files.createTempDirectory("docket-postgres");
    private final int port;
    private int databases;

    public PostgresCluster(Path programs) throws IOException {
        this.programs = programs;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        Path secret = Files.writeString(folder.resolve("password"), password);
        if (ROOT) {
            var owner = folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres");
            Files.setOwner(folder, owner);
            Files.setOwner(secret, owner);
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                "docket",
                "--pwfile=password",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        start();
    }

    /** The folder of {@code initdb}, as a peer or where Debian puts it. */
    public static Optional<Path> programs() throws IOException {
        Optional<Path> peer = Lab.peer("initdb");
        if (peer.isPresent()) {
            return Optional.of(peer.get().toRealPath().getParent());
        } else if (!Files.isDirectory(DEBIAN)) {
            return Optional.empty();
        }
        try (Stream<Path> versions = Files.list(DEBIAN)) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder());
        }
    }

    /** The JDBC URL of a new, empty database. It ends with the password. */
    public String newDatabase() throws SQLException {
        String name = "docket" + ++databases;
        try (Connection connection = DriverManager.getConnection(url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return url(name);
    }

    public void start() throws IOException {
        String options = "-p " + port + " -c listen_addresses=" + Lab.LOOPBACK + " -c unix_socket_directories=";
        run("pg_ctl", "start", "-D", "data", "-l", "log", "-w", "-o", options);
    }

    /** {@code mode} is {@code fast}, or {@code immediate} for a crash. */
    public void stop(String mode) throws IOException {
        run("pg_ctl", "stop", "-D", "data", "-w", "-m", mode);
    }

    @Override
    public synchronized void close() {
        try {
            if (Files.exists(folder.resolve("data/postmaster.pid"))) {
                stop("immediate");
            }
            Lab.remove(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String url(String database) {
        return "jdbc:postgresql://%s:%s/%s?user=docket&password=%s".formatted(Lab.LOOPBACK, port, database, password);
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed:\n" + output);
        }
    }
}

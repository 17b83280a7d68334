package dev.docket.bench;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A private temporary folder and the processes that work in it. All of them go when it closes, or on Ctrl-C. */
public final class Lab implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";

    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final int LOG_LINES_SHOWN = 10;

    private final Path folder = Files.createTempDirectory("docket-bench");
    private final Deque<Child> newestFirst = new ConcurrentLinkedDeque<>();
    private final Set<Integer> ports = new HashSet<>();

    public record Child(String name, Process process, Path log) {
        Abort failure() throws IOException {
            List<String> lines = Files.readAllLines(log);
            List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
            return new Abort(name + " failed:\n" + String.join("\n", last));
        }
    }

    public Lab() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Looks in {@code PEERS}, and then on {@code PATH}. */
    public static Optional<Path> peer(String name) {
        return Stream.of("PEERS", "PATH")
                .flatMap(variable ->
                        Stream.of(System.getenv().getOrDefault(variable, "").split(File.pathSeparator)))
                .filter(directory -> !directory.isEmpty())
                .map(directory -> Path.of(directory, name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    public Path write(String name, String text) throws IOException {
        return Files.writeString(path(name), text);
    }

    int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return ports.add(socket.getLocalPort()) ? socket.getLocalPort() : freePort();
        }
    }

    public Child start(Path program, Map<String, String> variables, String... arguments) throws IOException {
        return launch(program, variables, arguments);
    }

    public void kill(Child child) {
        newestFirst.remove(child);
        child.process.destroyForcibly().onExit().join();
    }

    /** Runs a program to its end, and gives what it printed. */
    public String run(Path program, Map<String, String> variables, String... arguments)
            throws IOException, InterruptedException {
        Child child = launch(program, variables, arguments);
        if (!child.process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) || child.process.exitValue() != 0) {
            throw child.failure();
        }
        newestFirst.remove(child);
        return Files.readString(child.log);
    }

    /** Asks once a second, so as not to disturb what is measured. A server that is not listening yet counts as a no. */
    void await(String what, Callable<Boolean> done) throws Exception {
        long began = System.nanoTime();
        while (!holds(done)) {
            for (Child child : newestFirst) {
                if (!child.process.isAlive()) {
                    throw child.failure();
                }
            }
            Abort.unless(System.nanoTime() - began < PATIENCE.toNanos(), "gave up waiting for " + what);
            Thread.sleep(1000);
        }
    }

    /** Nothing here is worth saving, so nothing is asked to stop gracefully. */
    @Override
    public synchronized void close() {
        for (Child child = newestFirst.poll(); child != null; child = newestFirst.poll()) {
            List<ProcessHandle> itsOwn = child.process.descendants().toList();
            child.process.destroyForcibly().onExit().join();
            itsOwn.forEach(ProcessHandle::destroyForcibly);
        }
        remove(folder);
    }

    static void remove(Path folder) {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private synchronized Child launch(Path program, Map<String, String> variables, String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile(folder, "output", ".log");
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().remove("JAVA_OPTS");
        builder.environment().putAll(variables);
        var child = new Child(program.getFileName().toString(), builder.start(), log);
        newestFirst.push(child);
        return child;
    }

    private static boolean holds(Callable<Boolean> condition) throws Exception {
        try {
            return condition.call();
        } catch (IOException notYet) {
            return false;
        }
    }
}

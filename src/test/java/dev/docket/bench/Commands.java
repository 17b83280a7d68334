package dev.docket.bench;

import dev.docket.engine.Rulebook;
import dev.docket.output.AnswerJson;
import dev.docket.schedule.Scheduler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.DoubleStream;

/** The rows that time {@code ./docket} from outside, as its users meet it. */
final class Commands {
    private static final Duration OPENB_WARM_UP = Duration.ofSeconds(12);
    private static final Duration LOAD_WARM_UP = Duration.ofSeconds(30);
    private static final Duration LOAD = Duration.ofSeconds(10);
    private static final int CONNECTIONS = 8;
    private static final int SMALL_SNAPSHOTS = 64;

    private final Path home;
    private final Scheduler reference;
    private final Openb trace;

    /** A request, and the bytes that must come back. */
    private static final class Exchange {
        private final byte[] request;
        private final byte[] answer;

        Exchange(byte[] request, byte[] answer) {
            this.request = request;
            this.answer = answer;
        }

        byte[] over(Connection connection) throws IOException {
            byte[] received = connection.send(request);
            Abort.unless(Arrays.equals(received, answer), "the server's answer differs from the scheduler's own");
            return received;
        }
    }

    Commands(Path home, Rulebook shipped, Openb trace) {
        this.home = home;
        this.reference = new Scheduler(shipped);
        this.trace = trace;
    }

    List<Row> openbOverRest(Lab lab) throws Exception {
        Openb queue = trace.oversubscribed();
        Exchange openb = exchange(queue);
        double seconds;
        try (var connection = new Connection(serve(lab))) {
            seconds = Stopwatch.medians(OPENB_WARM_UP, () -> openb.over(connection))
                    .get(0);
        }
        Row.Timing job = new Row.Timing("openb over REST", seconds)
                .per("job", queue.pods().size());
        return List.of(job.fasterBy(200, "OPA", Opa.secondsPerJob(lab, queue)));
    }

    List<Row> smallOverRest(Lab lab) throws Exception {
        var random = new Random(Openb.SEED);
        List<Exchange> exchanges = new ArrayList<>();
        while (exchanges.size() < SMALL_SNAPSHOTS) {
            exchanges.add(exchange(trace.sample(16, 50, random)));
        }
        int port = serve(lab);
        load(port, exchanges, LOAD_WARM_UP);
        long began = System.nanoTime();
        double[] latencies = load(port, exchanges, LOAD);
        double perSecond = latencies.length / Stopwatch.secondsSince(began);
        String name = "16 nodes and 50 jobs over REST";
        return List.of(
                Row.rate(name, perSecond, 2000),
                new Row.Timing(name + ", p99", Stopwatch.percentile(latencies, 99)).under(0.020));
    }

    List<Row> decide(Lab lab) throws Exception {
        Set<String> outputs = new HashSet<>();
        List<Double> seconds = Stopwatch.medians(
                Duration.ZERO,
                () -> outputs.add(decideExample(lab, lab.path("cache").toString())),
                () -> outputs.add(decideExample(lab, "off")));
        Abort.unless(outputs.size() == 1, "docket decide printed different things from run to run");
        var cached = new Row.Timing("`docket decide`, rules cached", seconds.get(0));
        return List.of(cached.fasterBy(3, "compiling them", seconds.get(1)), cached.under(1.5));
    }

    List<Row> groupOnH2(Lab lab) throws Exception {
        return new GroupLoad(trace, serve(lab), "H2").measure();
    }

    List<Row> groupOnPostgres(Lab lab) throws Exception {
        String given = System.getenv().getOrDefault("BENCH_DATABASE", "");
        if (!given.isEmpty()) {
            return new GroupLoad(trace, serve(lab, given), "PostgreSQL").measure();
        }
        Optional<Path> programs = PostgresCluster.programs();
        if (programs.isEmpty()) {
            return GroupLoad.notMeasured("PostgreSQL");
        }
        try (var cluster = new PostgresCluster(programs.get())) {
            return new GroupLoad(trace, serve(lab, cluster.newDatabase()), "PostgreSQL").measure();
        }
    }

    private String decideExample(Lab lab, String cache) throws IOException, InterruptedException {
        String example = home.resolve("policies/mixed-cluster.yaml").toString();
        return lab.run(home.resolve("docket"), Map.of("DOCKET_CACHE", cache), "decide", example);
    }

    private int serve(Lab lab) throws Exception {
        return serve(lab, "");
    }

    /** {@code database} is empty for H2. */
    private int serve(Lab lab, String database) throws Exception {
        int port = lab.freePort();
        lab.start(
                home.resolve("docket"),
                Map.of(
                        "DOCKET_CACHE",
                        lab.path("cache").toString(),
                        "DOCKET_DATABASE",
                        database,
                        "JAVA_OPTS",
                        System.getenv().getOrDefault("SERVER_OPTS", "")),
                "serve",
                "--host=" + Lab.LOOPBACK,
                "--port=" + port,
                "--data=" + lab.path("data"));
        lab.await("docket serve", () -> Connection.isReady(port, "/q/health/ready"));
        return port;
    }

    private Exchange exchange(Openb cluster) {
        var workload = new Workload(cluster);
        var answer = new ByteArrayOutputStream();
        AnswerJson.write(reference.decide(workload.snapshot()), answer, false);
        return new Exchange(Connection.request("POST", "/v1/decisions", workload.json()), answer.toByteArray());
    }

    /** The seconds that each request took, with every connection sending its next as soon as it has an answer. */
    private static double[] load(int port, List<Exchange> exchanges, Duration length) throws Exception {
        List<Callable<DoubleStream>> clients = new ArrayList<>();
        for (int i = 0; i < CONNECTIONS; i++) {
            var random = new Random(i);
            clients.add(() -> client(port, exchanges, random, length));
        }
        ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
        try {
            DoubleStream latencies = DoubleStream.empty();
            for (Future<DoubleStream> client : threads.invokeAll(clients)) {
                latencies = DoubleStream.concat(latencies, client.get());
            }
            return latencies.toArray();
        } finally {
            threads.shutdown();
        }
    }

    private static DoubleStream client(int port, List<Exchange> exchanges, Random random, Duration length)
            throws IOException {
        DoubleStream.Builder latencies = DoubleStream.builder();
        try (var connection = new Connection(port)) {
            long began = System.nanoTime();
            for (long sent = began; sent - began < length.toNanos(); sent = System.nanoTime()) {
                exchanges.get(random.nextInt(exchanges.size())).over(connection);
                latencies.add(Stopwatch.secondsSince(sent));
            }
        }
        return latencies.build();
    }
}

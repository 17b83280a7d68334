package dev.docket.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How fast openb's pods are bound on a real control plane: by Docket, by kube-scheduler, and by a client that decides nothing. */
final class Binding {
    private static final String PODS = "/api/v1/namespaces/default/pods";
    private static final int CLIENTS = 16;
    private static final int UNLIMITED_RATE = 5_000;
    private static final int QUIET_SAMPLES = 4;

    private interface Contender {
        void start(Lab lab, ControlPlane cluster) throws Exception;
    }

    private interface Step {
        void take(int number) throws Exception;
    }

    private final Path home;
    private final Openb trace;

    Binding(Path home, Openb trace) {
        this.home = home;
        this.trace = trace;
    }

    List<Row> measure() throws Exception {
        String workload = "binding openb's pods, for each pod";
        if (Stream.of("etcd", "kube-apiserver", "kube-scheduler").map(Lab::peer).anyMatch(Optional::isEmpty)) {
            return List.of(new Row(workload, "", "", "kube-scheduler", "", "at least 2x", "not measured"));
        }
        double docket = secondsPerPod(
                "docket",
                (lab, cluster) -> lab.start(
                        home.resolve("docket"),
                        Map.of(),
                        "kube",
                        "--kubeconfig=" + cluster.kubeconfig(),
                        "--policy=" + lab.write("policy.yaml", "ResourceRule: {DefaultQueue: 2}")));
        double kube = secondsPerPod(
                "default-scheduler",
                (lab, cluster) ->
                        KubeScheduler.start(lab, Lab.peer("kube-scheduler").orElseThrow(), cluster, UNLIMITED_RATE));
        double bare = secondsPerPod("nobody", (lab, cluster) -> {
            var unused =
                    CompletableFuture.runAsync(() -> inParallel(trace.pods().size(), i -> bindAnywhere(cluster, i)));
        });
        Row.Timing timing = new Row.Timing(workload, docket);
        return List.of(timing.fasterBy(2, "kube-scheduler", kube), timing.beside("a client that only binds", bare));
    }

    /** From the contender's launch to its last binding, as the API server counts them. */
    private double secondsPerPod(String schedulerName, Contender contender) throws Exception {
        try (var lab = new Lab()) {
            var cluster = new ControlPlane(
                    lab,
                    Lab.peer("etcd").orElseThrow(),
                    Lab.peer("kube-apiserver").orElseThrow());
            inParallel(
                    trace.machines().size(),
                    i -> cluster.create(
                            "/api/v1/nodes", KubeScheduler.node(trace.machines().get(i))));
            inParallel(trace.pods().size(), i -> {
                ObjectNode pod =
                        KubeScheduler.pod(Workload.jobId(i), trace.pods().get(i));
                pod.withObject("/spec").put("schedulerName", schedulerName);
                cluster.create(PODS, pod);
            });
            long began = System.nanoTime();
            contender.start(lab, cluster);
            List<Double> bound = new ArrayList<>();
            List<Double> seconds = new ArrayList<>();
            lab.await("the bindings", () -> {
                seconds.add(Stopwatch.secondsSince(began));
                bound.add(bindings(cluster));
                return bound.get(bound.size() - 1) > 0
                        && Collections.frequency(bound, bound.get(bound.size() - 1)) >= QUIET_SAMPLES;
            });
            double all = bound.get(bound.size() - 1);
            Abort.unless(all > trace.pods().size() / 2.0, schedulerName + " bound only " + all + " pods");
            return seconds.get(bound.indexOf(all)) / all;
        }
    }

    private static double bindings(ControlPlane cluster) throws Exception {
        String succeeded = cluster.get("/metrics")
                .lines()
                .filter(line -> line.contains("subresource=\"binding\"") && line.contains("code=\"201\""))
                .collect(Collectors.joining("\n"));
        return KubeScheduler.total(succeeded, "apiserver_request_total");
    }

    private void bindAnywhere(ControlPlane cluster, int pod) throws Exception {
        ObjectNode binding = Workload.JSON.createObjectNode();
        binding.putObject("metadata").put("name", Workload.jobId(pod));
        binding.putObject("target")
                .put("kind", "Node")
                .put("name", trace.machines().get(pod % trace.machines().size()).name());
        cluster.create(PODS + "/" + Workload.jobId(pod) + "/binding", binding);
    }

    private static void inParallel(int count, Step step) {
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try {
            for (Future<Object> done : clients.invokeAll(IntStream.range(0, count)
                    .<Callable<Object>>mapToObj(i -> () -> {
                        step.take(i);
                        return i;
                    })
                    .toList())) {
                done.get();
            }
        } catch (ExecutionException | InterruptedException failure) {
            throw new Abort("a request failed: " + failure.getMessage());
        } finally {
            clients.shutdown();
        }
    }
}

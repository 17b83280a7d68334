package dev.docket.bench;

import static dev.docket.bench.Workload.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.docket.model.Placement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Open Policy Agent choosing the best-fit node for one GPU job, on the cluster as it is halfway through the round. */
final class Opa {
    private static final int JOBS = 100;
    private static final int PASSES = 5;
    private static final String POLICY = """
            package placement

            best := min(fitting)[1]

            fitting := [[node.capacity, node.name] |
                {"whole": whole, "share": share, "cpu": cpu, "memory": memory} := input
                some node in data.nodes
                node.largest >= share
                node.whole >= whole
                node.cpu >= cpu
                node.memory >= memory
            ]
            """;

    /** What is left of a machine. */
    private static final class Room {
        final int[] gpus;
        long cpu;
        long memory;

        Room(Openb.Machine machine) {
            gpus = new int[machine.gpus()];
            Arrays.fill(gpus, 1000);
            cpu = machine.milliCpu();
            memory = machine.memoryMib();
        }

        void take(Openb.Pod pod, List<Integer> devices) {
            devices.forEach(id -> gpus[id] -= pod.milliGpus() / devices.size());
            cpu -= pod.milliCpu();
            memory -= pod.memoryMib();
        }

        /** Summed up in advance, so that the query only compares. */
        void describe(ObjectNode node) {
            node.put("cpu", cpu)
                    .put("memory", memory)
                    .put("capacity", Arrays.stream(gpus).sum())
                    .put("largest", Arrays.stream(gpus).max().orElse(0))
                    .put(
                            "whole",
                            Arrays.stream(gpus).filter(free -> free == 1000).count());
        }
    }

    private Opa() {}

    /** The median of OPA's own evaluation timer, or NaN if it is not installed. */
    static double secondsPerJob(Lab lab, Openb queue) throws Exception {
        Optional<Path> opa = Lab.peer("opa");
        if (opa.isEmpty()) {
            return Double.NaN;
        }
        int half = queue.pods().size() / 2;
        Openb past = queue.withPods(queue.pods().subList(0, half));
        List<Openb.Pod> jobs = queue.pods().stream()
                .skip(half)
                .filter(pod -> pod.milliGpus() > 0)
                .limit(JOBS)
                .toList();
        Map<Openb.Pod, String> expected = new HashMap<>();
        jobs.forEach(job -> expected.computeIfAbsent(job, unused -> scansChoice(past, job)));

        List<Double> seconds = new ArrayList<>();
        try (var connection = new Connection(serve(lab, opa.get(), past))) {
            for (int i = 0; i < PASSES * jobs.size(); i++) {
                Openb.Pod job = jobs.get(i % jobs.size());
                JsonNode answer = JSON.readTree(connection.send(query(job)));
                Abort.unless(
                        answer.path("result").asText().equals(expected.get(job)),
                        "OPA and the plain scan choose different nodes for " + job);
                seconds.add(
                        answer.requiredAt("/metrics/timer_rego_query_eval_ns").asLong() / 1e9);
            }
        }
        // The first pass is the warm-up.
        return Stopwatch.percentile(
                seconds.stream().skip(jobs.size()).mapToDouble(s -> s).toArray(), 50);
    }

    private static int serve(Lab lab, Path opa, Openb past) throws Exception {
        int port = lab.freePort();
        lab.write("placement.rego", POLICY);
        lab.write("nodes.json", nodesAfter(past).toString());
        lab.start(
                opa,
                Map.of(),
                "run",
                "--server",
                "--addr=" + Lab.LOOPBACK + ":" + port,
                "--disable-telemetry",
                "--skip-version-check",
                "--optimize-store-for-read-speed",
                "--log-level=error",
                "placement.rego",
                "nodes.json");
        lab.await("OPA", () -> Connection.isReady(port, "/health"));
        return port;
    }

    private static ObjectNode nodesAfter(Openb past) {
        Map<String, Room> rooms = new HashMap<>();
        past.machines().forEach(machine -> rooms.put(machine.name(), new Room(machine)));
        Map<String, Placement> placed = PlainScan.decide(new Workload(past).snapshot());
        for (int i = 0; i < past.pods().size(); i++) {
            Placement placement = placed.get(Workload.jobId(i));
            if (placement != null) {
                rooms.get(placement.node()).take(past.pods().get(i), placement.devices());
            }
        }
        ObjectNode data = JSON.createObjectNode();
        rooms.forEach((name, room) ->
                room.describe(data.withArray("/nodes").addObject().put("name", name)));
        return data;
    }

    private static byte[] query(Openb.Pod job) throws IOException {
        ObjectNode body = JSON.createObjectNode();
        body.putObject("input")
                .put("whole", job.milliGpus() / 1000)
                .put("share", Math.min(1000, job.milliGpus()))
                .put("cpu", job.milliCpu())
                .put("memory", job.memoryMib());
        return Connection.request("POST", "/v1/data/placement/best?metrics=true", JSON.writeValueAsBytes(body));
    }

    /** Empty if the job fits nowhere. */
    private static String scansChoice(Openb past, Openb.Pod job) {
        Openb withJob = past.withPods(
                Stream.concat(past.pods().stream(), Stream.of(job)).toList());
        Placement placement = PlainScan.decide(new Workload(withJob).snapshot())
                .get(Workload.jobId(past.pods().size()));
        return placement == null ? "" : placement.node();
    }
}

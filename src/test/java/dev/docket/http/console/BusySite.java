package dev.docket.http.console;

import static dev.docket.http.console.InChromium.call;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A full group of 1,200 nodes and twelve teams, named as a cloud and its users would name them. Tests only look at it. */
final class BusySite {
    static final String GROUP = "busy";
    static final int NODES = 1200;
    static final int TEAMS = 12;

    private static final List<String> POOLS =
            List.of("a100-pool-7f3a", "a100-pool-c91e", "h100-pool-20bd", "l4-pool-e477");
    private static final List<String> WORK =
            List.of("llama-sft", "resnet-sweep", "embed-batch", "rlhf-reward", "asr-eval");
    private static final int JOBS = 3000;

    private static boolean made;

    private BusySite() {}

    /** Makes the group on first use, and gives its name. */
    static String group() {
        if (!made) {
            made = true;
            String quotas = IntStream.rangeClosed(1, TEAMS)
                    .mapToObj(team -> "{name: team-%d, guaranteed: {devices: 700}}".formatted(team))
                    .collect(Collectors.joining(","));
            call(
                    "PUT",
                    "/v1/groups/" + GROUP,
                    "{policy: {Options: {queue: traversal, quotas: [%s]}}}".formatted(quotas));
            call(
                    "PUT",
                    "/v1/groups/" + GROUP + "/nodes",
                    list(
                            NODES,
                            i -> "{name: %s, cpu: 96, memory: 768Gi, devices: {type: %s, count: 8, unhealthy: %s}}"
                                    .formatted(
                                            node(i),
                                            pool(i).split("-", 2)[0].toUpperCase(Locale.ROOT),
                                            i % 401 == 12 ? "[3]" : "[]")));
            call(
                    "POST",
                    "/v1/groups/" + GROUP + "/jobs",
                    list(
                            JOBS,
                            i -> "{id: %s, tenant: team-%d, resources: {devices: %d, cpu: 4}}"
                                    .formatted(
                                            job(i),
                                            1 + i * i % 29 % TEAMS,
                                            List.of(1, 2, 4, 8, 8, 0, 4).get(i % 7))));
        }
        return GROUP;
    }

    static String node(int i) {
        return "gke-prod-%s-%04d".formatted(pool(i), i % (NODES / POOLS.size()));
    }

    static String job(int i) {
        return "%s-2026-03-02-run-%04d".formatted(WORK.get(i % WORK.size()), i);
    }

    private static String pool(int node) {
        return POOLS.get(node * POOLS.size() / NODES);
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(",\n", "[", "]"));
    }
}

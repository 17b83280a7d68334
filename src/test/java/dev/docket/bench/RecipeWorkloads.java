package dev.docket.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Gives openb what each recipe reads, as the trace has no tenants, tags, labels or NPUs. */
final class RecipeWorkloads {
    private static final List<String> TENANTS = List.of("speech", "vision", "search", "ads", "maps");
    private static final int RACKS = 8;
    private static final int ZONES = 3;
    /** The model of nearly half of openb's nodes, each of which has eight. */
    private static final String COMMONEST_MODEL = "G2";

    private RecipeWorkloads() {}

    /** What both the recipe and the shipped rules decide. A recipe that is not named here gets openb as it is. */
    static Workload of(String recipe, Openb trace) {
        var openb = new Workload(trace);
        return switch (recipe) {
            case "linked-pairs" -> withModel(openb, "Duo");
            case "night-boost" ->
                tagEveryFourth(openb, "window", "night")
                        .with("", "now", "2026-03-02T23:00:00Z")
                        .with("/policy/ResourceRule", "DefaultPriority", 5);
            case "protect-checkpointing" ->
                tagEveryFourth(openb.fullWithPreemptors(Rounds.PREEMPTORS), "checkpointing", "true");
            case "shortest-first" ->
                openb.eachJob((job, i) -> job.putObject("tags").put("minutes", 5 + 5 * (i % 120)));
            case "team-off-rack" -> withLabel(withTenants(openb), "rack", "r", RACKS);
            case "tenant-limit" -> withTenants(openb).with("/policy/Options/params", "jobsPerTenant", 1200);
            case "three-chips" -> withModel(openb, "Ascend910").eachJob(RecipeWorkloads::everyTwentiethAsksThreeChips);
            case "zone-spread" -> withLabel(openb, "zone", "z", ZONES).eachJob(RecipeWorkloads::everyTenthIsAService);
            default -> openb;
        };
    }

    /** Adds what only the recipe's rules understand. */
    static Workload switchedOn(String recipe, Workload workload) {
        return recipe.equals("shortest-first") ? workload.with("/policy/Options", "queue", recipe) : workload;
    }

    private static Workload withModel(Workload workload, String model) {
        return workload.eachNode((node, unused) -> {
            if (node.at("/devices/type").asText().equals(COMMONEST_MODEL)) {
                node.withObject("/devices").put("type", model);
            }
        });
    }

    private static Workload withTenants(Workload workload) {
        return workload.eachJob((job, i) -> job.put("tenant", TENANTS.get(i % TENANTS.size())));
    }

    private static Workload withLabel(Workload workload, String key, String prefix, int values) {
        return workload.eachNode((node, i) -> node.putObject("labels").put(key, prefix + (1 + i % values)));
    }

    private static Workload tagEveryFourth(Workload workload, String key, String value) {
        return workload.eachJob((job, i) -> {
            if (i % 4 == 0) {
                job.putObject("tags").put(key, value);
            }
        });
    }

    private static void everyTwentiethAsksThreeChips(ObjectNode job, int position) {
        if (position % 20 == 0) {
            job.withObject("/resources")
                    .put("devices", 3)
                    .putArray("deviceTypes")
                    .add("Ascend910");
        }
    }

    private static void everyTenthIsAService(ObjectNode job, int position) {
        if (position % 10 == 0) {
            job.put("kind", "service").put("replicas", 2);
        }
    }
}

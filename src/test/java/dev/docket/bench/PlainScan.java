package dev.docket.bench;

import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.Resources;
import dev.docket.model.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The yardstick: openb's policy hard-coded in a loop over all nodes. It knows one replica a job, in snapshot order, under
 * traversal, and gives no reasons.
 */
final class PlainScan {
    private static final int WHOLE = Resources.MILLI;

    private static final class Machine {
        final NodeSpec spec;
        final long cpu;
        final int[] free;
        long freeCpu;
        long freeMemory;
        int freeCapacity;
        int wholeFree;
        int largestFree;

        Machine(NodeSpec spec) {
            this.spec = spec;
            cpu = spec.milliCpu();
            freeCpu = cpu;
            freeMemory = spec.memory();
            free = new int[spec.deviceCount()];
            Arrays.fill(free, WHOLE);
            recount();
        }

        void recount() {
            freeCapacity = 0;
            wholeFree = 0;
            largestFree = 0;
            for (int left : free) {
                freeCapacity += left;
                wholeFree += left == WHOLE ? 1 : 0;
                largestFree = Math.max(largestFree, left);
            }
        }
    }

    private PlainScan() {}

    /** The placement of each job that starts. */
    static Map<String, Placement> decide(Snapshot snapshot) {
        Machine[] machines = snapshot.nodes().stream()
                .sorted(Comparator.comparing(NodeSpec::name))
                .map(Machine::new)
                .toArray(Machine[]::new);
        Map<String, Placement> started = new LinkedHashMap<>();
        for (JobSpec job : snapshot.jobs()) {
            Resources wanted = job.roles().get(0).resources();
            Machine best = best(machines, wanted);
            if (best != null) {
                started.put(job.id(), new Placement(best.spec.name(), take(best, wanted), null, null));
            }
        }
        return started;
    }

    private static Machine best(Machine[] machines, Resources wanted) {
        Machine best = null;
        double bestScore = Double.MAX_VALUE;
        for (Machine machine : machines) {
            boolean hasDevices = wanted.wantsShare()
                    ? machine.largestFree >= wanted.milliDevices()
                    : machine.wholeFree >= wanted.deviceCount();
            if (!hasDevices || machine.freeCpu < wanted.milliCpu() || machine.freeMemory < wanted.memory()) {
                continue;
            }
            double score = wanted.wantsDevices()
                    ? machine.freeCapacity
                    : (double) (machine.cpu - machine.freeCpu + wanted.milliCpu()) / machine.cpu;
            if (score < bestScore
                    && (wanted.deviceTypes().isEmpty() || wanted.deviceTypes().contains(machine.spec.deviceType()))) {
                best = machine;
                bestScore = score;
            }
        }
        return best;
    }

    private static List<Integer> take(Machine machine, Resources wanted) {
        int portion = Math.min(WHOLE, wanted.milliDevices());
        List<Integer> devices = new ArrayList<>();
        while (devices.size() < wanted.deviceCount()) {
            int fullest = -1;
            for (int id = 0; id < machine.free.length; id++) {
                if (machine.free[id] >= portion && (fullest < 0 || machine.free[id] < machine.free[fullest])) {
                    fullest = id;
                }
            }
            machine.free[fullest] -= portion;
            devices.add(fullest);
        }
        machine.freeCpu -= wanted.milliCpu();
        machine.freeMemory -= wanted.memory();
        machine.recount();
        return devices;
    }
}

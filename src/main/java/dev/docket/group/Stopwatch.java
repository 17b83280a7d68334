package dev.docket.group;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** How often something has been done, and how long that took in all. */
public final class Stopwatch {
    private final LongAdder count = new LongAdder();
    private final LongAdder nanos = new LongAdder();

    public long count() {
        return count.sum();
    }

    public double nanos() {
        return nanos.doubleValue();
    }

    <T> T time(Supplier<T> work) {
        long started = System.nanoTime();
        try {
            return work.get();
        } finally {
            count.increment();
            nanos.add(System.nanoTime() - started);
        }
    }
}

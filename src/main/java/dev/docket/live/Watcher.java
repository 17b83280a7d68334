package dev.docket.live;

import java.time.Duration;
import java.util.function.Consumer;

/**
 * Polls folders, and reports their fingerprint whenever it has held still. File events would be quicker, but they miss
 * swapped links, replaced folders and network mounts.
 */
final class Watcher {
    private static final Duration PAUSE = Duration.ofMillis(150);
    private static final int LOOKS_TO_SETTLE = 3;

    private final RuleFolders folders;
    private final Consumer<String> onSettled;
    private String last = "";
    private int looksAlike;

    Watcher(RuleFolders folders, Consumer<String> onSettled) {
        this.folders = folders;
        this.onSettled = onSettled;
    }

    void start(String name) {
        // Resting for longer after a slow look keeps a huge folder from taking a whole core.
        Background.repeat(
                name,
                () -> Thread.sleep(
                        Math.max(PAUSE.toMillis(), look().multipliedBy(4).toMillis())));
    }

    /** Returns how long the reading took. */
    Duration look() {
        long started = System.nanoTime();
        String now = folders.fingerprint();
        Duration reading = Duration.ofNanos(System.nanoTime() - started);
        looksAlike = now.equals(last) ? Math.min(LOOKS_TO_SETTLE, looksAlike + 1) : 1;
        last = now;
        if (looksAlike == LOOKS_TO_SETTLE) {
            onSettled.accept(now);
        }
        return reading;
    }
}

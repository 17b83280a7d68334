package dev.docket.cli;

import dev.docket.engine.RuleFiles;
import dev.docket.schedule.Scheduler;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the rules, shared by every command that runs them. */
final class RuleOptions {
    @Option(
            names = "--rules",
            paramLabel = "DIR",
            description = "Use every *.drl under DIR in place of the shipped rules.")
    private @Nullable Path folder;

    /** Compiles on another thread, so that the command can read its input meanwhile and refuse it at once. */
    CompletableFuture<Scheduler> startCompiling(Environment environment) {
        RuleFiles files = folder == null ? RuleFiles.shipped() : RuleFiles.in(folder);
        return CompletableFuture.supplyAsync(
                () -> new Scheduler(environment.compiler().apply(files)));
    }
}

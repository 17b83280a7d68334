package dev.docket.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.document.Input;
import dev.docket.format.GroupBodies;
import dev.docket.format.SnapshotReader;
import dev.docket.live.Log;
import dev.docket.model.Grant;
import dev.docket.model.Snapshot;
import dev.docket.output.Json;
import dev.docket.output.SnapshotJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CompletionException;

/** Fills a group from {@code policies/demo}, through the calls that a client would make. */
public final class Demo {
    public static final String GROUP = "demo";

    /** Where the build puts that folder, so that the console's what-if page can begin with it too. */
    private static final String FOLDER = "/META-INF/resources/console/demo/";

    private Demo() {}

    /** Leaves alone a group of that name, and logs what keeps it from being filled. */
    public static void fill(Groups groups) {
        GroupCalls group = groups.named(GROUP);
        if (group.get().handle((shown, missing) -> shown != null).join()) {
            Log.info("The group " + GROUP + " is there already, and is left as it is");
            return;
        }
        Input policy = example("policy.yaml");
        Snapshot cluster = SnapshotReader.read(example("cluster.yaml"), policy, GroupBodies.NO_TIME)
                .snapshot();
        try {
            group.put(body(new String(policy.bytes(), UTF_8), (text, json) -> json.writeStringField("policy", text)))
                    .join();
            cluster.nodes()
                    .forEach(node -> group.putNode(node.name(), body(node, SnapshotJson::node))
                            .join());
            cluster.jobs()
                    .forEach(job -> group.submit(Grant.ADMIN, body(job, SnapshotJson::job))
                            .join());
        } catch (CompletionException refused) {
            Throwable cause = Objects.requireNonNullElse(refused.getCause(), refused);
            Log.error("The group " + GROUP + " cannot be filled: " + cause.getMessage());
        }
    }

    private static <T> byte[] body(T value, Json.Body<T> writer) {
        return Json.text(value, writer).getBytes(UTF_8);
    }

    private static Input example(String name) {
        try (InputStream stream = Objects.requireNonNull(Demo.class.getResourceAsStream(FOLDER + name))) {
            return Input.of(name, stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

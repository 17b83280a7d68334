package dev.docket.group.state;

import dev.docket.api.Json;
import dev.docket.model.Grant;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** A client's own name for one submission, by which a repeat finds the ids that the server has made. */
public record IdempotencyKey(String hash) {
    private static final Pattern KEY = Pattern.compile("[ -~]{1,255}");

    /** Each caller has keys of its own. Throws {@link Denial} if the text is no key. */
    public static IdempotencyKey of(Grant caller, String text) {
        if (!KEY.matcher(text).matches()) {
            throw new Denial(Denial.Cause.MALFORMED, "An Idempotency-Key is 1 to 255 printable ASCII characters.");
        }
        String scoped = Json.text(Arrays.asList(caller.name(), caller.tenant(), text));
        return new IdempotencyKey(
                UUID.nameUUIDFromBytes(scoped.getBytes(StandardCharsets.UTF_8)).toString());
    }

    /** The ids of the jobs that were submitted with it, in order. Empty if it is new. */
    public List<String> idsIn(GroupTransaction transaction) {
        return Optional.ofNullable(transaction.group().unsaved.keys.get(hash))
                .or(() -> transaction.tables().keys().idsOf(hash, transaction.now()))
                .orElse(List.of());
    }

    public void remember(GroupTransaction transaction, List<String> ids) {
        transaction.group().unsaved.keys.put(hash, ids);
        transaction.group().unsaved.any = true;
    }
}

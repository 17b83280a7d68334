package dev.docket.schedule;

import dev.docket.model.Decision;
import java.util.function.Function;

/**
 * What a turn came to for a job that did not start. Its decision is worked out only if someone wants it, from the books
 * as the round has left them, and can be for any job that the rules cannot tell from this one.
 *
 * @param code that of the decision, but {@code no-room} for {@code fragmented} too
 */
record Wait(String code, Function<Queued, Decision> decision) {}

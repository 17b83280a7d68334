package dev.docket.schedule;

import dev.docket.model.Reason;
import java.util.List;

/** A reason, with the rules behind it. */
record CitedReason(Reason reason, List<String> rules) {
    CitedReason(String code, String message, List<String> rules) {
        this(new Reason(code, message), rules);
    }

    boolean rejects() {
        return reason.code().equals(Reason.INVALID_REQUEST);
    }
}

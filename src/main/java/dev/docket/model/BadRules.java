package dev.docket.model;

/** The rules do not compile, or one of them misbehaved in a round. The message is fit to show to their author. */
public final class BadRules extends RuntimeException {
    public BadRules(String message) {
        super(message);
    }

    public static BadRules in(String rule, String fault) {
        return new BadRules("rule \"" + rule + "\" " + fault);
    }
}

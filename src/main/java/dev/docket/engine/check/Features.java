package dev.docket.engine.check;

import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Block.Kind;
import dev.docket.engine.drl.Code;
import dev.docket.model.RuleError;
import java.util.ArrayList;
import java.util.List;

/** Refuses the parts of DRL that bring in real time, or state that outlasts a question. */
final class Features {
    private static final String NO_CLOCK = "it follows the wall clock; match Clock( ) for the snapshot's time";

    private final Block block;
    private final List<RuleError> errors = new ArrayList<>();

    private Features(Block block) {
        this.block = block;
    }

    static List<RuleError> check(Block block) {
        Features check = new Features(block);
        if (block.kind() == Kind.RULE || block.kind() == Kind.SETTING) {
            Code attributes = block.kind() == Kind.RULE ? block.header() : block.code();
            check.refuse(attributes, NO_CLOCK, "timer", "duration", "calendars", "date - effective", "date - expires");
            check.refuse(
                    attributes,
                    "Docket fires all rules as one group; order them with salience",
                    "agenda - group",
                    "ruleflow - group",
                    "auto - focus",
                    "unit");
            check.refuse(
                    attributes,
                    "nothing would set it; read Options.params through Policy( ), or insert a fact on Setup( )",
                    "global");
        }
        check.refuse(
                block.conditions(),
                "Docket has no streams of events",
                "over window",
                "from window",
                "from entry - point");
        if (block.kind() == Kind.DECLARE) {
            check.refuse(
                    block.code(),
                    "Docket has no streams of events",
                    "@ role",
                    "@ expires",
                    "@ timestamp",
                    "@ duration",
                    "declare window",
                    "declare entry - point");
        }
        check.refuse(
                block.code(),
                "rules work on facts, not on the engine",
                "org . drools",
                "org . kie",
                "org . mvel2",
                "kcontext");
        return check.errors;
    }

    /** The tokens of each phrase are set apart by spaces. */
    private void refuse(Code code, String why, String... phrases) {
        for (String phrase : phrases) {
            String[] words = phrase.split(" ", -1);
            for (int start : code.find(words[0])) {
                Code found = code.slice(start, start + words.length);
                if (found.joined().equals(String.join("", words))
                        && (words[0].equals("@") || !code.at(start - 1).is("@"))) {
                    errors.add(block.error(code.at(start), block.file().textOf(found) + " is not allowed: " + why));
                }
            }
        }
    }
}

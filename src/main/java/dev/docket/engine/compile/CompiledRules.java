package dev.docket.engine.compile;

import java.util.List;
import java.util.Map;

/**
 * The classes that a rule set compiles to, once the guard has passed them.
 *
 * @param models the names of those that list the rules
 * @param rulesByClass the rules whose code each class holds; rules with the same condition share its class
 */
public record CompiledRules(Map<String, byte[]> classes, List<String> models, Map<String, List<String>> rulesByClass) {}

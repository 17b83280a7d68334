package dev.docket.http;

import dev.docket.group.Groups;
import dev.docket.live.LiveRules;
import dev.docket.live.Shadow;

/**
 * What a server serves, all made before Quarkus boots.
 *
 * @param demo whether to fill a group from the examples
 */
public record Service(LiveRules rules, Shadow shadow, Token adminToken, Access access, Groups groups, boolean demo) {}

/** Shows the figures of replays as tables, JSON, CSV and an HTML page. */
@NullMarked
package dev.docket.replay.report;

import org.jspecify.annotations.NullMarked;

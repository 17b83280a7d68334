/** What a job needs in one lane: its replicas, their shapes and their network. */
@NullMarked
package dev.docket.schedule.placement.plan;

import org.jspecify.annotations.NullMarked;

package dev.docket.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a job could ever run.
 *
 * @param plans one for each lane in which it stands
 * @param obstacle why there is none: an invalid request, or a cluster that is too small
 */
record Prospects(List<Plan> plans, @Nullable Finding obstacle) {}

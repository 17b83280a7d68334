/** The books of a cluster. Nothing here knows a policy, and no verdict gets past its checks. */
@NullMarked
package dev.docket.kernel;

import org.jspecify.annotations.NullMarked;

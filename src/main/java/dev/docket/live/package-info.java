/** Keeps a server's rules in step with their folders: vetting, swapping, history, rollback and shadow rules. */
@NullMarked
package dev.docket.live;

import org.jspecify.annotations.NullMarked;

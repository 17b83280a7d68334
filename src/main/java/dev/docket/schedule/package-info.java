/** The scheduling round: it puts questions to the rules and has the kernel carry out their verdicts. */
@NullMarked
package dev.docket.schedule;

import org.jspecify.annotations.NullMarked;

/** Finds an author's mistakes in the DRL itself, and says what to write instead. */
@NullMarked
package dev.docket.engine.check;

import org.jspecify.annotations.NullMarked;

/** What goes into a scheduling round and what comes out, as immutable values. */
@NullMarked
package dev.docket.model;

import org.jspecify.annotations.NullMarked;

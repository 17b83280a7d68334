/** Compiles DRL and fires it. The only user of Drools. */
@NullMarked
package dev.docket.engine;

import org.jspecify.annotations.NullMarked;

/** Turns a group's history into the series that the console plots. */
@NullMarked
package dev.docket.history.trends;

import org.jspecify.annotations.NullMarked;

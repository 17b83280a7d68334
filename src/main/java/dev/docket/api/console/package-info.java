/** The documents that only the console reads. They change with it, and are no part of the API. */
@NullMarked
package dev.docket.api.console;

import org.jspecify.annotations.NullMarked;

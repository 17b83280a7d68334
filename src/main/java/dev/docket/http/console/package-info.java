/** The routes that only the console calls. They change with it, and are no part of the API. */
@NullMarked
package dev.docket.http.console;

import org.jspecify.annotations.NullMarked;

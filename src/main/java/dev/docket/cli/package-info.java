/** The command line: one thin class for each command. */
@NullMarked
package dev.docket.cli;

import org.jspecify.annotations.NullMarked;

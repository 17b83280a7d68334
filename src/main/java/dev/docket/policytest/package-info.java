/** Reads {@code *.test.yaml} files, runs them, and reports expected against actual. */
@NullMarked
package dev.docket.policytest;

import org.jspecify.annotations.NullMarked;

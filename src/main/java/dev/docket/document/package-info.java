/** Reads JSON and YAML as people type and paste them, into fields that know their lines. */
@NullMarked
package dev.docket.document;

import org.jspecify.annotations.NullMarked;

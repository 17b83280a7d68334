/** The tables of resource groups, in H2 or PostgreSQL. It knows rows, and nothing of what their documents say. */
@NullMarked
package dev.docket.store;

import org.jspecify.annotations.NullMarked;

/** A cluster's nodes, with the pools and indexes by which a round finds them. */
@NullMarked
package dev.docket.state.node;

import org.jspecify.annotations.NullMarked;

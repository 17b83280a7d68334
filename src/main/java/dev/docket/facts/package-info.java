/** What rules read and how they answer: the policy authors' API, which docs/facts.md describes. */
@NullMarked
package dev.docket.facts;

import org.jspecify.annotations.NullMarked;

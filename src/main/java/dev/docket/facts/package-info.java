/** What rules read and how they answer: the policy authors' API, which docs/questions.md and docs/facts.md describe. */
@NullMarked
package dev.docket.facts;

import org.jspecify.annotations.NullMarked;

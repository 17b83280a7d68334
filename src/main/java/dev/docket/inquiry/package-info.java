/** How a question reaches the rules, and how its verdict is reused wherever the rules would read the same. */
@NullMarked
package dev.docket.inquiry;

import org.jspecify.annotations.NullMarked;

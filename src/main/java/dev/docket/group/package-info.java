/** Resource groups: clusters that the server keeps, with their queues and logs. */
@NullMarked
package dev.docket.group;

import org.jspecify.annotations.NullMarked;

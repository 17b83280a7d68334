/** What the resources share: reading a request, and narrowing the answer to what its caller may see. */
@NullMarked
package dev.docket.http.request;

import org.jspecify.annotations.NullMarked;

/** The REST server: admission of requests, the resources, and errors as problem documents. */
@NullMarked
package dev.docket.http;

import org.jspecify.annotations.NullMarked;

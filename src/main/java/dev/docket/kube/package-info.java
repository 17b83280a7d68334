/** Schedules the pods of a Kubernetes cluster by the same round. The only user of the fabric8 client. */
@NullMarked
package dev.docket.kube;

import org.jspecify.annotations.NullMarked;

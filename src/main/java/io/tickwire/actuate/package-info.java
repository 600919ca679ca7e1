/** A node's meters and health. Only {@code AvailabilityMonitor} loads without Micrometer and Boot's actuator. */
@NullMarked
package io.tickwire.actuate;

import org.jspecify.annotations.NullMarked;

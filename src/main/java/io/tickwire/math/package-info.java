/** Arithmetic that gives the same bits on every platform. Uses no reflection, so it compiles for the browser. */
@NullMarked
package io.tickwire.math;

import org.jspecify.annotations.NullMarked;

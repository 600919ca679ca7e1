/** What ends up inside a compiled module: conversions, the JVM's arithmetic and, for a lockstep game, rollback. */
@NullMarked
package io.tickwire.browser.runtime;

import org.jspecify.annotations.NullMarked;

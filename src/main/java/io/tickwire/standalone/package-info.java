/** What the jar does because the process is its own, and the library must not do to a host application. */
@NullMarked
package io.tickwire.standalone;

import org.jspecify.annotations.NullMarked;

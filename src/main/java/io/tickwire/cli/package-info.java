/** The jar's command line, on the public API alone. */
@NullMarked
package io.tickwire.cli;

import org.jspecify.annotations.NullMarked;

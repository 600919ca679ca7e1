/** The operator's HTTP routes: room types, and listing, creating, inspecting, pausing and closing rooms. */
@NullMarked
package io.tickwire.admin;

import org.jspecify.annotations.NullMarked;

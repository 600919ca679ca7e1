/** The stores in SQL that both databases speak. An {@code Engine} supplies what differs. */
@NullMarked
package io.tickwire.storage.sql;

import org.jspecify.annotations.NullMarked;

/** Where rooms and recordings outlast a process: SQLite or PostgreSQL, and a folder. */
@NullMarked
package io.tickwire.storage;

import org.jspecify.annotations.NullMarked;

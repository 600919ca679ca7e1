/** Opens the store that the properties name, says why it cannot, and checks its saves for {@code --check-saves}. */
@NullMarked
package io.tickwire.autoconfigure.storage;

import org.jspecify.annotations.NullMarked;

/** Where each room is: on this node, on its way, set aside or with another. Begin with {@code Residence}, then {@code RoomDirectory}. */
@NullMarked
package io.tickwire.server.directory;

import org.jspecify.annotations.NullMarked;

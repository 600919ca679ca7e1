/** When an input is sent and used: a client's estimate of the server's clock, and the server's buffer of early inputs. */
@NullMarked
package io.tickwire.netcode.timing;

import org.jspecify.annotations.NullMarked;

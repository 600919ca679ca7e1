/** What an application uses of a running server: {@code Matchmaker} and {@code Authenticator}. The packages below are its insides. */
@NullMarked
package io.tickwire.server;

import org.jspecify.annotations.NullMarked;

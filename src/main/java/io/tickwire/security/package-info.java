/** Whose a token is: guests, the host's JWTs, and admins. Spring Security is needed only for the JWTs. */
@NullMarked
package io.tickwire.security;

import org.jspecify.annotations.NullMarked;

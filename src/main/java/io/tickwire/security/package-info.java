/** Guests' login, and whose a token is: a guest's, an account's or an admin's. Spring Security is needed only for the JWTs. */
@NullMarked
package io.tickwire.security;

import org.jspecify.annotations.NullMarked;

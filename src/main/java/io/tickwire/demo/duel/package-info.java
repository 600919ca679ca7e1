/** Two discs push each other out of a shrinking ring: a lockstep game whose rules the page runs too. Start at Duel. */
@NullMarked
package io.tickwire.demo.duel;

import org.jspecify.annotations.NullMarked;

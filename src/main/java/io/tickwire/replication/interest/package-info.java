/**
 * Interest management: which entities each viewer may see. {@code InterestIndex} keeps the facts that rules ask about, and
 * {@code VisibilityEvaluator} applies the rules, so a new kind of visibility, which is declared in
 * {@code game.Visibility}, gets its meaning there.
 */
@NullMarked
package io.tickwire.replication.interest;

import org.jspecify.annotations.NullMarked;

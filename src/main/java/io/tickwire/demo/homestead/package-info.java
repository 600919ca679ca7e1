/** A farming game that lasts: a shared square, a plot for each player, and things that they carry between the two. Start at Homestead. */
@NullMarked
package io.tickwire.demo.homestead;

import org.jspecify.annotations.NullMarked;

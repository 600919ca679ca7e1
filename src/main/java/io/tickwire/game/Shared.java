package io.tickwire.game;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method as a rule that the build also compiles for the browser, where it is exported under its own
 * name. It takes and returns what a component's field can hold, and its result should depend on its arguments alone.
 *
 * <p>A method with no arguments that returns the builder of a lockstep {@link RoomType} exports the whole game.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Shared {}

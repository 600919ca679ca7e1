/**
 * Compiles a game's shared rules to a JavaScript module, during the build. {@code Export} and {@code InteropType} describe the
 * methods, {@code Glue} and {@code Declarations} write source for them, and {@code Toolchain} runs javac and TeaVM.
 * What ends up inside the module is in {@code runtime}. Nothing here runs in a server.
 */
@NullMarked
package io.tickwire.browser;

import org.jspecify.annotations.NullMarked;

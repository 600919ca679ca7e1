package io.tickwire.recording;

/** Why a recording goes no further. It is complete if it has every tick until it was stopped or its room closed. */
record Ending(boolean complete, String reason) {}

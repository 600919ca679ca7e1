/** {@code bench/run soak}: a server in a process of its own, bots that come and go, misbehaviour, and the verdicts. */
package io.tickwire.bench.soak;

/**
 * Starts Hazelcast members and clients, with the handshake on and everything that would contact others off.
 * All use of Hazelcast's internals is here.
 */
@NullMarked
package dev.penstock.cluster.net;

import org.jspecify.annotations.NullMarked;

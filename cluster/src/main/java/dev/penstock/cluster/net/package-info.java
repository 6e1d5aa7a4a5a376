/**
 * Starts Hazelcast members and clients, with TLS and the handshake on and everything that would contact others off.
 * All use of Hazelcast's internals is here.
 */
@NullMarked
package dev.penstock.cluster.net;

import org.jspecify.annotations.NullMarked;

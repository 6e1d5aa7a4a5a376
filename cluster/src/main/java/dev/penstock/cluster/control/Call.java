package dev.penstock.cluster.control;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import dev.penstock.cluster.wire.Encoding;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Takes a request to a member through Hazelcast's executor, and brings back its answer or what it threw. */
public final class Call implements Callable<byte[]>, HazelcastInstanceAware, Serializable {
    /** The name of the executor. */
    public static final String EXECUTOR = "penstock.requests";

    private final byte[] request;
    private transient @Nullable HazelcastInstance member;

    public Call(Request<?> request) {
        this.request = Encoding.INTERNAL.encode(request);
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance member) {
        this.member = member;
    }

    @Override
    public byte[] call() throws InterruptedException {
        Object answer;
        try {
            answer = Encoding.INTERNAL.decode(request, 0, Request.class).answer(Registry.of(requireNonNull(member)));
        } catch (IOException e) {
            answer = new UncheckedIOException("The cluster cannot use its files: " + e, e);
        } catch (IllegalArgumentException | IllegalStateException | UncheckedIOException e) {
            if (!requireNonNull(member).getLifecycleService().isRunning()) {
                throw e;
            }
            answer = e;
        }
        return Encoding.INTERNAL.encode(answer);
    }

    /** On the client: returns the answer that a call brought back, or throws what the member threw. */
    @SuppressWarnings({"unchecked", "UnusedVariable"}) // The request says what type its answer has.
    public static <R> R answerTo(Request<R> request, byte[] reply) {
        Object answer = Encoding.INTERNAL.decode(reply, 0, Object.class);
        if (answer instanceof RuntimeException thrown) {
            thrown.fillInStackTrace();
            throw thrown;
        }
        return (R) answer;
    }
}

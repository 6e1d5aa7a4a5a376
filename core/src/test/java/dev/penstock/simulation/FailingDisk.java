package dev.penstock.simulation;

import dev.penstock.storage.Disk;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileAlreadyExistsException;

/**
 * A view of a disk on which any one call fails, also one that only reads. It may fail before or after it has had its
 * effect. As on Linux, a file whose sync has failed seems to sync from then on, and does not.
 */
public final class FailingDisk {
    public static final String MESSAGE = "Input/output error";

    /** How the call fails. */
    public enum Manner {
        WITHOUT_EFFECT,
        AFTER_ITS_EFFECT,
        /** As the last, but a link says that its name is taken, as it does when NFS repeats the request. */
        REPEATED_BY_NFS
    }

    public final Disk view;
    private int callsUntilFailure;
    private Manner manner = Manner.WITHOUT_EFFECT;

    public FailingDisk(Disk disk) {
        view = wrap(Disk.class, disk);
    }

    /** Fails the {@code calls}-th call from now, or none if that is 0. */
    public void failAfter(int calls, Manner manner) {
        this.callsUntilFailure = calls;
        this.manner = manner;
    }

    /** Whether the failure is still to come. */
    public boolean isArmed() {
        return callsUntilFailure > 0;
    }

    private <T> T wrap(Class<T> type, T target) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Calls(target)));
    }

    private final class Calls implements InvocationHandler {
        private final Object target;
        private boolean hasFailedToSync;
        private boolean isClosed;

        Calls(Object target) {
            this.target = target;
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            String name = method.getName();
            boolean reachesDisk = method.getDeclaringClass() != Object.class && !isClosed;
            isClosed |= name.equals("close");
            if (reachesDisk && isArmed() && --callsUntilFailure == 0) {
                hasFailedToSync |= name.equals("sync");
                if (manner != Manner.WITHOUT_EFFECT && call(method, arguments) instanceof AutoCloseable opened) {
                    opened.close();
                }
                throw manner == Manner.REPEATED_BY_NFS && name.equals("link")
                        ? new FileAlreadyExistsException(arguments[1].toString())
                        : new IOException(MESSAGE);
            }
            Object result = hasFailedToSync && name.equals("sync") ? null : call(method, arguments);
            return result instanceof Disk.Output output ? wrap(Disk.Output.class, output) : result;
        }

        private Object call(Method method, Object[] arguments) throws Throwable {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }
}

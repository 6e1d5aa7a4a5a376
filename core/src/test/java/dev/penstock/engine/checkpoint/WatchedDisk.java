package dev.penstock.engine.checkpoint;

import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;

/** Lets a test act just before each operation on a disk. */
final class WatchedDisk {
    interface Watcher {
        /** Returns the operation's result instead of the disk, or null to let it go ahead. */
        Object before(String operation, Path path) throws Exception;
    }

    private WatchedDisk() {}

    static Disk of(Disk disk, Watcher watcher) {
        return (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, (proxy, method, arguments) -> {
                    Object instead = watcher.before(method.getName(), (Path) arguments[0]);
                    return instead != null ? instead : call(disk, method, arguments);
                });
    }

    /** A disk that makes each link twice, as NFS does when its replies are lost. */
    static Disk repeatingLinks(Disk disk) {
        return (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("link")) {
                        call(disk, method, arguments);
                    }
                    return call(disk, method, arguments);
                });
    }

    private static Object call(Disk disk, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(disk, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** A disk on which everyone gets the lock, as machines may on a network file system. */
    static Disk withoutLocks(Disk disk) {
        return of(disk, (operation, path) -> operation.equals("tryLock") ? (Closeable) () -> {} : null);
    }
}

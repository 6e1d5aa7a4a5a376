package dev.penstock.simulation;

import dev.penstock.storage.Disk;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A disk that breaks one rule of the protocol, as if the engine had. The simulation must notice each. */
final class BrokenDisk implements InvocationHandler {
    enum Flaw {
        DATA_FILE_NOT_SYNCED,
        MANIFEST_NOT_SYNCED,
        MANIFEST_NAME_NOT_SYNCED,
        OUTPUT_NOT_SYNCED,
        STAGED_NAME_NOT_SYNCED,
        COMMIT_NOT_SYNCED,
        COMMIT_BEFORE_MANIFEST
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Call(Method method, Object[] arguments) {}

    private final Disk disk;
    private final Flaw flaw;

    /** The publication of a manifest, from its link on, which waits for the sinks' commit. */
    private final List<Call> heldBack = new ArrayList<>();

    private String lastChange = "";
    private boolean hasNewData;

    private BrokenDisk(Disk disk, Flaw flaw) {
        this.disk = disk;
        this.flaw = flaw;
    }

    static Disk wrap(Disk disk, Flaw flaw) {
        return (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, new BrokenDisk(disk, flaw));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        String name = method.getName();
        Path path = (Path) arguments[0];
        boolean inCheckpoints = path.toString().contains("checkpoints");
        if (name.equals("syncDirectory") && skipsDirectorySync(inCheckpoints)) {
            return null;
        }
        if (flaw == Flaw.COMMIT_BEFORE_MANIFEST && holdsBack(new Call(method, arguments), inCheckpoints)) {
            return null;
        }
        Object result = call(new Call(method, arguments));
        if (Set.of("create", "link", "rename").contains(name)) {
            lastChange = name;
        }
        return name.equals("create") && skipsSync(path.getFileName().toString())
                ? new Unsynced((Disk.Output) result)
                : result;
    }

    private boolean skipsSync(String file) {
        return switch (flaw) {
            case DATA_FILE_NOT_SYNCED -> file.startsWith("data-");
            case MANIFEST_NOT_SYNCED -> file.startsWith("draft-");
            case OUTPUT_NOT_SYNCED -> file.startsWith(".");
            default -> false;
        };
    }

    private boolean skipsDirectorySync(boolean inCheckpoints) {
        return switch (flaw) {
            case MANIFEST_NAME_NOT_SYNCED -> inCheckpoints && lastChange.equals("link");
            case STAGED_NAME_NOT_SYNCED -> !inCheckpoints && lastChange.equals("create");
            case COMMIT_NOT_SYNCED -> !inCheckpoints && lastChange.equals("rename");
            default -> false;
        };
    }

    private boolean holdsBack(Call call, boolean inCheckpoints) throws Throwable {
        String name = call.method.getName();
        if (inCheckpoints && name.equals("tryLock")) {
            heldBack.clear(); // The process that held them is gone.
            hasNewData = false;
        } else if (inCheckpoints && name.equals("create")) {
            while (!heldBack.isEmpty()) {
                call(heldBack.remove(0));
            }
            hasNewData |= call.arguments[0].toString().contains("data-");
        } else if (inCheckpoints && name.equals("link") && hasNewData) {
            hasNewData = false;
            return heldBack.add(call);
        } else if (inCheckpoints && !heldBack.isEmpty() && call.method.getReturnType() == void.class) {
            return heldBack.add(call);
        }
        return false;
    }

    private Object call(Call call) throws Throwable {
        try {
            return call.method.invoke(disk, call.arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private record Unsynced(Disk.Output output) implements Disk.Output {
        @Override
        public void write(ByteBuffer bytes) throws IOException {
            output.write(bytes);
        }

        @Override
        public void sync() {}

        @Override
        public void close() throws IOException {
            output.close();
        }
    }
}

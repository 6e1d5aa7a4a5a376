package dev.penstock.cluster.data;

import dev.penstock.cluster.wire.Throwables;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The class loader of one job on a member, by which a thread can be traced back to the job. */
public final class JobClasses extends URLClassLoader {
    private static final Set<JobClasses> OPEN =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    static {
        registerAsParallelCapable();
    }

    private final String job;
    private final JobTraces traces;

    JobClasses(URL[] jars, String job, JobTraces traces) {
        super(jars, JobClasses.class.getClassLoader());
        this.job = job;
        this.traces = traces;
        OPEN.add(this);
    }

    /** The job that a thread works for. In a pool that all share, that is the only one with a class on the stack. */
    public static @Nullable JobClasses behind(Thread thread, List<StackTraceElement> stack) {
        for (ClassLoader loader = thread.getContextClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof JobClasses classes) {
                return classes;
            }
        }
        List<JobClasses> owners = Arrays.stream(OPEN.toArray(new JobClasses[0]))
                .filter(classes -> stack.stream().anyMatch(frame -> classes.hasDefined(frame.getClassName())))
                .toList();
        return owners.size() == 1 ? owners.get(0) : null;
    }

    private boolean hasDefined(String className) {
        Class<?> loaded = findLoadedClass(className);
        return loaded != null && equals(loaded.getClassLoader());
    }

    /**
     * Notes that the job has called {@code System.exit}, so that no member runs it again, and returns that in words.
     *
     * @param stack the calls that led to it, the latest first
     */
    public String noteExit(String member, List<StackTraceElement> stack) throws IOException {
        String message = "Job \"" + job + "\" called System.exit, which ended the member at " + member
                + ". It is stopped so that it ends no other. Take the call out of " + stack.get(0)
                + ", and submit the job again.";
        IllegalStateException call = new IllegalStateException("System.exit was called here");
        call.setStackTrace(stack.toArray(StackTraceElement[]::new));
        traces.writeExit(new JobRecord.Cause(message, Throwables.toBytes(call)));
        return message;
    }

    @Override
    public void close() throws IOException {
        OPEN.remove(this);
        super.close();
    }
}

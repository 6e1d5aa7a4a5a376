package dev.penstock.tset;

import java.lang.management.ManagementFactory;

/** Worker processes of one size. */
record ComputeResource(double cpus, int ramMegabytes, int instances) {
    private static final int MIN_MEGABYTES = 64;
    private static final int MAX_INSTANCES = 256;

    ComputeResource {
        if (!(cpus > 0)) {
            throw new IllegalArgumentException("A worker needs more than 0 CPUs, not " + cpus);
        }
        if (ramMegabytes < MIN_MEGABYTES) {
            throw new IllegalArgumentException("A worker needs at least " + MIN_MEGABYTES + " MB, not " + ramMegabytes
                    + ". The arguments are CPUs, megabytes and instances.");
        }
        if (instances < 1 || instances > MAX_INSTANCES) {
            throw new IllegalArgumentException(
                    "The number of workers must be from 1 to " + MAX_INSTANCES + ", not " + instances);
        }
    }

    int processors() {
        return (int) Math.ceil(cpus);
    }

    ComputeResource plus(ComputeResource more) {
        if (more.processors() != processors() || more.ramMegabytes != ramMegabytes) {
            throw new IllegalArgumentException("All workers get equal shares of the work, so they must be of one size,"
                    + " not " + size() + " and " + more.size());
        }
        return new ComputeResource(cpus, ramMegabytes, instances + more.instances);
    }

    private String size() {
        return processors() + " CPUs with " + ramMegabytes + " MB";
    }

    /** Workers can share processors, but not memory. In a container, its limits count. */
    void checkAvailable() {
        int processors = Runtime.getRuntime().availableProcessors();
        if (processors() > processors) {
            throw new IllegalArgumentException("A worker cannot have " + processors() + " CPUs: this machine has "
                    + processors + ". Ask for fewer, or submit the job to a cluster.");
        }
        long megabytes = ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                        .getTotalMemorySize()
                >> 20;
        if ((long) instances * ramMegabytes > megabytes) {
            throw new IllegalArgumentException("The workers ask for " + instances + " x " + ramMegabytes
                    + " MB, and this machine has " + megabytes + " MB. Ask for less, or submit the job to a cluster.");
        }
    }
}

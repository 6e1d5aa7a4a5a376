package dev.penstock.benchmarks.workloads.sessions;

import dev.penstock.benchmarks.engines.Loops;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Event;
import java.util.HashMap;
import java.util.Map;

final class SessionsLoops {
    private static final long GAP_MILLIS = Sessions.GAP.toMillis();

    private static final class Session {
        long startMillis;
        long endMillis;
        long count;
    }

    private SessionsLoops() {}

    /** Sees events in the order of time, so sessions never merge, and sweeps out the ended ones once in each gap. */
    static void run(Trial trial) {
        Loops.onEachThread(thread -> {
            Checksum checksum = Checksum.open();
            Map<Long, Session> open = new HashMap<>();
            long sweepMillis = 0;
            for (long i = 0; i < trial.size(); i++) {
                Event event = Sessions.event(i);
                if (!Loops.owns(thread, event.key())) {
                    continue;
                }
                long now = event.timeMillis();
                if (now >= sweepMillis) {
                    open.entrySet().removeIf(entry -> closeIfEnded(entry.getKey(), entry.getValue(), now, checksum));
                    sweepMillis = now + GAP_MILLIS;
                }
                Session session = open.get(event.key());
                if (session == null || closeIfEnded(event.key(), session, now, checksum)) {
                    session = new Session();
                    session.startMillis = now;
                    open.put(event.key(), session);
                }
                session.endMillis = now + GAP_MILLIS;
                session.count++;
            }
            open.forEach((user, session) -> closeIfEnded(user, session, Long.MAX_VALUE, checksum));
        });
    }

    private static boolean closeIfEnded(long user, Session session, long nowMillis, Checksum checksum) {
        boolean ended = session.endMillis <= nowMillis;
        if (ended) {
            checksum.add(Sessions.fingerprint(user, session.startMillis, session.endMillis, session.count));
        }
        return ended;
    }
}

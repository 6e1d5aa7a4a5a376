package dev.penstock.engine.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class AlarmsTest {
    @Test
    void alarmsComeUpInOrderWhileMostAreCancelled() {
        Random random = new Random(1);
        Alarms<Integer> alarms = new Alarms<>();
        NavigableSet<Alarm<Integer>> model =
                new TreeSet<>(Comparator.<Alarm<Integer>>naturalOrder().thenComparing(Alarm::owner));
        for (int i = 0; i < 100_000; i++) {
            Alarm<Integer> added = alarms.set(i / 20 + random.nextInt(3000), i);
            model.add(added);
            if (random.nextInt(5) > 0) {
                Alarm<Integer> cancelled = random.nextBoolean() ? added : model.last();
                model.remove(cancelled);
                alarms.cancel(cancelled);
            }
            for (Alarm<Integer> due; (due = alarms.due(i / 20)) != null; alarms.cancel(due)) {
                assertEquals(model.first().time(), due.time());
                assertTrue(model.remove(due));
            }
            assertTrue(model.isEmpty() || model.first().time() > i / 20);
        }
    }
}

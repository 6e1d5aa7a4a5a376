package dev.penstock.engine.alarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.penstock.engine.table.HeapSize;
import dev.penstock.engine.table.KeyedTable;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class AlarmsTest {
    private static final class Numbered extends Alarm {
        final int number;

        Numbered(int number) {
            this.number = number;
        }
    }

    private final Alarms<Numbered> alarms = new Alarms<>(new KeyedTable(0, true));

    @Test
    void alarmsComeUpInOrderWhileMostAreMovedOrCancelled() {
        Random random = new Random(1);
        NavigableSet<Numbered> model =
                new TreeSet<>(Comparator.comparingLong(Numbered::alarmMillis).thenComparingInt(alarm -> alarm.number));
        for (int i = 0; i < 100_000; i++) {
            Numbered alarm = model.isEmpty() || random.nextInt(4) > 0 ? new Numbered(i) : model.pollLast();
            alarms.set(
                    alarm, alarm.isSet() && random.nextBoolean() ? alarm.alarmMillis() : i / 20 + random.nextInt(3000));
            model.add(alarm);
            if (random.nextInt(5) > 1) {
                Numbered cancelled = random.nextBoolean() ? alarm : model.last();
                model.remove(cancelled);
                alarms.cancel(cancelled);
            }
            for (Numbered due; (due = alarms.due(i / 20)) != null; alarms.cancel(due)) {
                assertEquals(model.first().alarmMillis(), due.alarmMillis());
                assertTrue(model.remove(due));
            }
            assertTrue(model.isEmpty() || model.first().alarmMillis() > i / 20);
        }
    }

    @Test
    void alarmThatKeepsReturningToOneTimeLeavesFewEntriesBehind() {
        Numbered alarm = new Numbered(0);
        for (int i = 0; i < 200_000; i++) {
            alarms.set(alarm, i % 2 == 0 ? i : Long.MAX_VALUE);
        }
        assertThat(HeapSize.thorough(part -> part == alarm).of(alarms)).isLessThan(200_000);
        assertThat(alarms.due(Long.MAX_VALUE)).isSameAs(alarm);
        alarms.cancel(alarm);
        assertThat(alarms.due(Long.MAX_VALUE)).isNull();
    }
}

package dev.penstock.operator;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.key.KeyTypes;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.ConsumerFn;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Gives one operator what the tasks of its stage wrote, however many they were. */
public interface StateReader {
    /** The names of the tables that any task wrote. */
    Set<String> tables();

    /** Hands over what was written for the key groups that this task owns; for each group, oldest first. */
    default void keyed(String table, ConsumerFn<Decoder> block) throws Exception {
        keyedWithGroups(table, (group, decoder) -> block.accept(decoder));
    }

    /** As {@link #keyed}, with each block's key group, so that the caller can check that its keys still belong there. */
    void keyedWithGroups(String table, BiConsumerFn<Integer, Decoder> block) throws Exception;

    /** Hands over one block of a keyed table, whichever task owns it, to a task that needs an example of its keys. */
    default void anyBlock(String table, ConsumerFn<Decoder> block) throws Exception {}

    /** Where to note the stage's keys as they are read, so that those of new items can be checked against them. */
    default KeyTypes keyTypes() {
        return new KeyTypes();
    }

    /** What each former task wrote, in the order of those tasks. Every new task sees it all, and takes its share. */
    List<Decoder> unkeyed(String table) throws Exception;

    /**
     * Where event time goes on from, given how far a table says that it had come. That is earlier if the job sets a wrong
     * time right, so every saved watermark must pass through here.
     */
    default long eventTime(long savedMillis) {
        return savedMillis;
    }

    /** The checkpoint's copy of a file that any task attached. It stays until a snapshot no longer attaches it. */
    Path attachment(String name) throws Exception;
}

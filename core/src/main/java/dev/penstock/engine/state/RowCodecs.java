package dev.penstock.engine.state;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How the rows of the two operators go into a checkpoint. The states that they read have yet to get their keys. */
final class RowCodecs {
    private RowCodecs() {}

    /** A row that is a {@link KeyState}. */
    record OfKey(Store store) implements Codec<Object> {
        @Override
        public void write(Object row, Encoder out) {
            store.write((KeyState) row, out);
        }

        @Override
        public Object read(Decoder in) {
            KeyState state = new KeyState();
            store.read(state, in);
            return state;
        }
    }

    /** A row that is a tree of {@link WindowState}s by their starts. */
    record OfWindows(Store store) implements Codec<Object> {
        @Override
        public void write(Object row, Encoder out) {
            out.writeVarLong(((Map<?, ?>) row).size());
            for (Object each : ((Map<?, ?>) row).values()) {
                WindowState window = (WindowState) each;
                out.writeVarLong(window.start);
                out.writeVarLong(window.end - window.start);
                store.write(window, out);
            }
        }

        @Override
        public Object read(Decoder in) {
            NavigableMap<Long, WindowState> windows = new TreeMap<>();
            for (long left = in.readVarLong(); left > 0; left--) {
                long start = in.readVarLong();
                WindowState window = new WindowState(start, start + in.readVarLong());
                store.read(window, in);
                windows.put(start, window);
            }
            return windows;
        }
    }
}

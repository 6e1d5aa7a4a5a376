package dev.penstock.codec;

import java.io.File;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Currency;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;

/** JDK types that hold no other objects, apart from times and arrays. */
enum JdkValue implements JdkTypes.BuiltIn {
    BYTE("Byte"),
    SHORT("Short"),
    CHARACTER("Character"),
    FLOAT("Float"),
    BIG_INTEGER("BigInteger"),
    BIG_DECIMAL("BigDecimal"),
    UNIQUE_ID("UUID"),
    BIT_SET("BitSet"),
    STRING_BUILDER("StringBuilder"),
    STRING_BUFFER("StringBuffer"),
    ATOMIC_BOOLEAN("AtomicBoolean"),
    ATOMIC_INTEGER("AtomicInteger"),
    ATOMIC_LONG("AtomicLong"),
    LONG_ADDER("LongAdder"),
    DOUBLE_ADDER("DoubleAdder"),
    OPTIONAL_INT("OptionalInt"),
    OPTIONAL_LONG("OptionalLong"),
    OPTIONAL_DOUBLE("OptionalDouble"),
    INT_STATISTICS("IntSummaryStatistics"),
    LONG_STATISTICS("LongSummaryStatistics"),
    DOUBLE_STATISTICS("DoubleSummaryStatistics"),
    BYTE_BUFFER("HeapByteBuffer HeapByteBufferR DirectByteBuffer DirectByteBufferR"),
    INET_ADDRESS("Inet4Address Inet6Address"),
    SOCKET_ADDRESS("InetSocketAddress"),
    RESOURCE_ID("URI"),
    FILE("File"),
    PATH("Path"),
    CHARSET("Charset"),
    LOCALE("Locale"),
    CURRENCY("Currency"),
    CLASS("Class");

    private final String classNames;

    JdkValue(String classNames) {
        this.classNames = classNames;
    }

    @Override
    public String classNames() {
        return classNames;
    }

    @Override
    public void write(Object value, Encoder out) {
        switch (this) {
            case BYTE, SHORT, ATOMIC_INTEGER, ATOMIC_LONG, LONG_ADDER -> out.writeVarLong(((Number) value).longValue());
            case CHARACTER -> out.writeVarLong((Character) value);
            case FLOAT, DOUBLE_ADDER -> out.writeDouble(((Number) value).doubleValue());
            case BIG_INTEGER -> out.writeBytes(((BigInteger) value).toByteArray());
            case BIG_DECIMAL -> {
                BIG_INTEGER.write(((BigDecimal) value).unscaledValue(), out);
                out.writeVarLong(((BigDecimal) value).scale());
            }
            case UNIQUE_ID -> {
                out.writeLong(((UUID) value).getMostSignificantBits());
                out.writeLong(((UUID) value).getLeastSignificantBits());
            }
            case BIT_SET -> out.writeBytes(((BitSet) value).toByteArray());
            case STRING_BUILDER, STRING_BUFFER, RESOURCE_ID, FILE, CHARSET, CURRENCY ->
                out.writeString(value.toString());
            case ATOMIC_BOOLEAN -> out.writeBoolean(((AtomicBoolean) value).get());
            case OPTIONAL_INT -> out.writeObject(value instanceof OptionalInt o && o.isPresent() ? o.getAsInt() : null);
            case OPTIONAL_LONG ->
                out.writeObject(value instanceof OptionalLong o && o.isPresent() ? o.getAsLong() : null);
            case OPTIONAL_DOUBLE ->
                out.writeObject(value instanceof OptionalDouble o && o.isPresent() ? o.getAsDouble() : null);
            case INT_STATISTICS -> {
                IntSummaryStatistics summary = (IntSummaryStatistics) value;
                writeNumbers(out, summary.getCount(), summary.getMin(), summary.getMax(), summary.getSum());
            }
            case LONG_STATISTICS -> {
                LongSummaryStatistics summary = (LongSummaryStatistics) value;
                writeNumbers(out, summary.getCount(), summary.getMin(), summary.getMax(), summary.getSum());
            }
            case DOUBLE_STATISTICS -> {
                DoubleSummaryStatistics summary = (DoubleSummaryStatistics) value;
                out.writeVarLong(summary.getCount());
                out.writeDouble(summary.getMin());
                out.writeDouble(summary.getMax());
                out.writeDouble(summary.getSum());
            }
            case BYTE_BUFFER -> {
                ByteBuffer buffer = (ByteBuffer) value;
                out.writeCount(buffer.limit());
                out.append(buffer.limit()).put(buffer.slice(0, buffer.limit()));
                out.writeVarLong(buffer.position());
                out.writeBoolean(buffer.order().equals(ByteOrder.BIG_ENDIAN));
            }
            case INET_ADDRESS -> out.writeBytes(((InetAddress) value).getAddress());
            case SOCKET_ADDRESS -> {
                InetSocketAddress socket = (InetSocketAddress) value;
                out.writeObject(socket.isUnresolved() ? socket.getHostString() : socket.getAddress());
                out.writeVarLong(socket.getPort());
            }
            case PATH -> {
                if (!((Path) value).getFileSystem().equals(FileSystems.getDefault())) {
                    throw CodecException.unsupported(value.getClass(), "it is not a path of the default file system");
                }
                out.writeString(value.toString());
            }
            case LOCALE -> {
                String tag = ((Locale) value).toLanguageTag();
                if (!Locale.forLanguageTag(tag).equals(value)) {
                    throw CodecException.unsupported(Locale.class, value + " has no language tag");
                }
                out.writeString(tag);
            }
            case CLASS -> out.writeString(StoredNames.of((Class<?>) value));
        }
    }

    static void writeNumbers(Encoder out, long... numbers) {
        for (long number : numbers) {
            out.writeVarLong(number);
        }
    }

    @Override
    @SuppressWarnings({"JdkObsolete", "UnnecessaryStringBuilder"}) // Users choose the classes.
    public Object read(Decoder in) throws UnknownHostException {
        return switch (this) {
            case BYTE -> (byte) in.readVarLong();
            case SHORT -> (short) in.readVarLong();
            case CHARACTER -> (char) in.readVarLong();
            case FLOAT -> (float) in.readDouble();
            case BIG_INTEGER -> new BigInteger(in.readBytes());
            case BIG_DECIMAL -> new BigDecimal(new BigInteger(in.readBytes()), in.readVarInt());
            case UNIQUE_ID -> new UUID(in.readLong(), in.readLong());
            case BIT_SET -> BitSet.valueOf(in.readBytes());
            case STRING_BUILDER -> new StringBuilder(in.readString());
            case STRING_BUFFER -> new StringBuffer(in.readString());
            case ATOMIC_BOOLEAN -> new AtomicBoolean(in.readBoolean());
            case ATOMIC_INTEGER -> new AtomicInteger(in.readVarInt());
            case ATOMIC_LONG -> new AtomicLong(in.readVarLong());
            case LONG_ADDER -> {
                LongAdder adder = new LongAdder();
                adder.add(in.readVarLong());
                yield adder;
            }
            case DOUBLE_ADDER -> {
                DoubleAdder adder = new DoubleAdder();
                adder.add(in.readDouble());
                yield adder;
            }
            case OPTIONAL_INT -> in.readObject() instanceof Integer n ? OptionalInt.of(n) : OptionalInt.empty();
            case OPTIONAL_LONG -> in.readObject() instanceof Long n ? OptionalLong.of(n) : OptionalLong.empty();
            case OPTIONAL_DOUBLE -> in.readObject() instanceof Double n ? OptionalDouble.of(n) : OptionalDouble.empty();
            case INT_STATISTICS ->
                new IntSummaryStatistics(in.readVarLong(), in.readVarInt(), in.readVarInt(), in.readVarLong());
            case LONG_STATISTICS ->
                new LongSummaryStatistics(in.readVarLong(), in.readVarLong(), in.readVarLong(), in.readVarLong());
            case DOUBLE_STATISTICS -> statistics(in.readVarLong(), in.readDouble(), in.readDouble(), in.readDouble());
            case BYTE_BUFFER ->
                ByteBuffer.wrap(in.readBytes())
                        .position(in.readVarInt())
                        .order(in.readBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            case INET_ADDRESS -> InetAddress.getByAddress(in.readBytes());
            case SOCKET_ADDRESS -> {
                Object host = in.read(Object.class);
                yield host instanceof String name
                        ? InetSocketAddress.createUnresolved(name, in.readVarInt())
                        : new InetSocketAddress((InetAddress) host, in.readVarInt());
            }
            case RESOURCE_ID -> URI.create(in.readString());
            case FILE -> new File(in.readString());
            case PATH -> Path.of(in.readString());
            case CHARSET -> Charset.forName(in.readString());
            case LOCALE -> Locale.forLanguageTag(in.readString());
            case CURRENCY -> Currency.getInstance(in.readString());
            case CLASS -> in.codecs().resolve(in.readString());
        };
    }

    private static DoubleSummaryStatistics statistics(long count, double min, double max, double sum) {
        if (!Double.isNaN(sum) || Double.isNaN(min)) {
            return new DoubleSummaryStatistics(count, min, max, sum);
        }
        // Opposite infinities sum to NaN, which the constructor accepts only if a value was NaN.
        DoubleSummaryStatistics summary = new DoubleSummaryStatistics(count - 1, min, max, Double.NEGATIVE_INFINITY);
        summary.combine(new DoubleSummaryStatistics(1, min, max, Double.POSITIVE_INFINITY));
        return summary;
    }

    @Override
    public void skip(Decoder in) throws UnknownHostException {
        if (this == CLASS) {
            in.readString();
        } else {
            read(in);
        }
    }
}

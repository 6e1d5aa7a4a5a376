package dev.penstock.benchmarks.workloads.nexmark;

import dev.penstock.benchmarks.input.Seeded;
import dev.penstock.benchmarks.input.Timed;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The events of an auction site, each a pure function of its number. Of every 50, one is a person, three are auctions
 * and 46 are bids. Each kind is a stream of its own, as it would be a topic of its own. Five events happen each
 * millisecond, at multiples of 3 ms so that none are exactly a session's gap apart: engines differ on that case.
 */
public final class Site {
    /** No auction runs longer. */
    static final long MAX_AUCTION_MILLIS = 666;

    private static final int EPOCH = 50;
    private static final int AUCTIONS = 3;
    private static final int BIDS = 46;
    private static final int OPEN_AUCTIONS = 100;
    private static final int ACTIVE_PEOPLE = 1000;
    private static final int HOT_PERIOD = 100;
    private static final List<String> STATES = List.of("AZ", "CA", "ID", "OR", "WA", "WY");
    private static final String[] NAMES = texts(16);
    private static final String[] PERSON_FILLERS = texts(166);
    private static final String[] AUCTION_FILLERS = texts(444);
    private static final String[] BID_FILLERS = texts(68);

    /** Prices of 100·10^(6u) for evenly spaced u. */
    private static final long[] PRICES = IntStream.range(0, 4096)
            .mapToLong(step -> Math.round(100 * Math.pow(10, 6.0 * step / 4096)))
            .toArray();

    /** About 200 bytes. */
    public record Person(long id, String name, String state, long timeMillis, String filler) implements Timed {}

    /** About 500 bytes. */
    public record Auction(
            long id, String name, long seller, long category, long timeMillis, long expiresMillis, String filler)
            implements Timed {}

    /** About 100 bytes. */
    public record Bid(long auction, long bidder, long price, long timeMillis, String filler) implements Timed {}

    private Site() {}

    static long people(long events) {
        return events / EPOCH;
    }

    static long auctions(long events) {
        return events / EPOCH * AUCTIONS;
    }

    static long bids(long events) {
        return events / EPOCH * BIDS;
    }

    static Person person(long id) {
        long bits = Seeded.mix(id * EPOCH);
        String state = STATES.get((int) Seeded.high(bits, STATES.size()));
        return new Person(id, pick(NAMES, bits), state, timeMillis(id * EPOCH), pick(PERSON_FILLERS, bits));
    }

    static Auction auction(long id) {
        long epoch = id / AUCTIONS;
        long event = epoch * EPOCH + 1 + id % AUCTIONS;
        long bits = Seeded.mix(event);
        long moreBits = Seeded.mix(bits);
        long timeMillis = timeMillis(event);
        return new Auction(
                id,
                pick(NAMES, bits),
                activePerson(epoch, moreBits),
                10 + Seeded.high(bits, 5),
                timeMillis,
                timeMillis + 1 + Seeded.low(bits, (int) MAX_AUCTION_MILLIS),
                pick(AUCTION_FILLERS, bits));
    }

    static Bid bid(long index) {
        long epoch = index / BIDS;
        long event = epoch * EPOCH + 1 + AUCTIONS + index % BIDS;
        long bits = Seeded.mix(event);
        long latest = epoch * AUCTIONS + AUCTIONS - 1;
        long auction = hotOrRecent(latest, ~bits & 1 << 20, Seeded.high(bits, OPEN_AUCTIONS));
        long price = PRICES[(int) (bits >>> 8) & (PRICES.length - 1)];
        return new Bid(
                auction, activePerson(epoch, Seeded.mix(bits)), price, timeMillis(event), pick(BID_FILLERS, bits));
    }

    /** Three times in four the hot person, and otherwise any of the latest. */
    private static long activePerson(long latest, long bits) {
        return hotOrRecent(latest, bits & 3, Seeded.high(bits, ACTIVE_PEOPLE));
    }

    /** The hot id unless {@code draw} is zero. A branch on random bits would cost more than some queries do. */
    private static long hotOrRecent(long latest, long draw, long age) {
        long isRecent = (draw - 1) >> 63;
        return (Math.max(0, latest - age) & isRecent) | (latest / HOT_PERIOD * HOT_PERIOD & ~isRecent);
    }

    private static long timeMillis(long event) {
        return event / 15 * 3;
    }

    private static String pick(String[] texts, long bits) {
        return texts[(int) bits & (texts.length - 1)];
    }

    private static String[] texts(int length) {
        String[] texts = new String[256];
        SplittableRandom random = new SplittableRandom(length);
        Arrays.setAll(texts, i -> new String(random.ints(length, 'a', 'z' + 1).toArray(), 0, length));
        return texts;
    }
}

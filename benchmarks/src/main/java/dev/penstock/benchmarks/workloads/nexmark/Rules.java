package dev.penstock.benchmarks.workloads.nexmark;

import static java.util.Objects.requireNonNull;

import dev.penstock.benchmarks.harness.Checksum;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The functions of the queries, which all engines share. */
public final class Rules {
    static final Duration WINDOW = Duration.ofSeconds(10);
    static final Duration STEP = Duration.ofSeconds(2);
    static final Duration DAY = Duration.ofDays(1);
    static final int TOP = 10;
    private static final int TABLE_ROWS = 10_000;

    /** A closed auction's winning bid. */
    public record Sale(long auction, long seller, long category, long bidder, long price) {}

    /** An average that has just taken in a price. */
    public record Average(long key, long latestPrice, double value) {}

    /** A bid with the text of its row. */
    public record LabelledBid(Site.Bid bid, String text) {}

    /** An auction's number of bids in a window. */
    public record Popularity(long auction, long windowEnd, long bids) {}

    private Rules() {}

    static Site.Bid convert(Site.Bid bid) {
        return new Site.Bid(bid.auction(), bid.bidder(), bid.price() * 908 / 1000, bid.timeMillis(), bid.filler());
    }

    static boolean isSelected(Site.Bid bid) {
        return bid.auction() % 123 == 0;
    }

    static boolean isInCategory(Site.Auction auction) {
        return auction.category() == 10;
    }

    static boolean isLocal(Site.Person person) {
        return person.state().equals("OR")
                || person.state().equals("ID")
                || person.state().equals("CA");
    }

    static long pair(Site.Person seller, Site.Auction auction) {
        return Checksum.fingerprint(seller.name().hashCode(), seller.id(), auction.id());
    }

    /** Orders bids by price. Ties go to the earlier bid and then by ids, so that all engines pick the same. */
    static int compareBids(Site.Bid first, Site.Bid second) {
        if (first.price() != second.price()) {
            return Long.compare(first.price(), second.price());
        }
        int order = Long.compare(second.timeMillis(), first.timeMillis());
        order = order != 0 ? order : Long.compare(first.bidder(), second.bidder());
        return order != 0 ? order : Long.compare(first.auction(), second.auction());
    }

    static int comparePopularity(Popularity first, Popularity second) {
        int order = Long.compare(first.bids, second.bids);
        return order != 0 ? order : Long.compare(first.auction, second.auction);
    }

    static Site.Bid later(Site.Bid first, Site.Bid second) {
        return second.timeMillis() >= first.timeMillis() ? second : first;
    }

    /** The state of both averages: the number of prices, their sum, and the last ten. */
    static long[] newPrices() {
        return new long[2 + TOP];
    }

    static Average averageOfAll(long[] prices, long key, Sale sale) {
        prices[1] += sale.price;
        return new Average(key, sale.price, (double) prices[1] / ++prices[0]);
    }

    static Average averageOfLastTen(long[] prices, long key, Sale sale) {
        int slot = 2 + (int) (prices[0]++ % TOP);
        prices[1] += sale.price - prices[slot];
        prices[slot] = sale.price;
        return new Average(key, sale.price, (double) prices[1] / Math.min(prices[0], TOP));
    }

    /** The table that q13 looks up. Every engine loads it beside the stream, which is quicker than any engine's join. */
    static Map<Long, String> labels() {
        return LongStream.range(0, TABLE_ROWS).boxed().collect(Collectors.toMap(key -> key, key -> "label " + key));
    }

    static LabelledBid labelled(Map<Long, String> labels, Site.Bid bid) {
        return new LabelledBid(bid, requireNonNull(labels.get(bid.auction() % TABLE_ROWS)));
    }

    static long priceBand(Site.Bid bid) {
        return bid.price() < 10_000 ? 0 : bid.price() < 1_000_000 ? 1 : 2;
    }

    /** Two ids as one key. */
    public record BidderAndAuction(long bidder, long auction) {}

    static BidderAndAuction bidderAndAuction(Site.Bid bid) {
        return new BidderAndAuction(bid.bidder(), bid.auction());
    }

    static long fingerprint(Site.Bid bid) {
        return Checksum.fingerprint(Checksum.fingerprint(bid.auction(), bid.bidder()), bid.price(), bid.timeMillis());
    }

    static long fingerprint(LabelledBid labelled) {
        return Checksum.fingerprint(fingerprint(labelled.bid), labelled.text.hashCode());
    }

    static long fingerprint(Sale sale) {
        return Checksum.fingerprint(sale.auction, sale.bidder, sale.price);
    }

    /** Leaves out the average itself, which depends on the order of arrival. */
    static long fingerprint(Average average) {
        return Checksum.fingerprint(average.key, average.latestPrice);
    }

    static long fingerprint(Popularity popularity) {
        return Checksum.fingerprint(popularity.auction, popularity.windowEnd, popularity.bids);
    }
}

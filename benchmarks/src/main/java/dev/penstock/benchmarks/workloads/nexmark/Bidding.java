package dev.penstock.benchmarks.workloads.nexmark;

import dev.penstock.benchmarks.input.Timed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of one auction, whose bids may arrive before it does. Its fields are public so that Flink needs no Kryo. */
public final class Bidding {
    public Site.@Nullable Auction auction;
    public Site.@Nullable Bid best;
    public List<Site.Bid> early = new ArrayList<>(0);

    void open(Site.Auction opened) {
        auction = opened;
        early.forEach(this::add);
        early.clear();
    }

    void add(Site.Bid bid) {
        if (auction == null) {
            early.add(bid);
        } else if (bid.timeMillis() < auction.expiresMillis() && (best == null || Rules.compareBids(bid, best) > 0)) {
            best = bid;
        }
    }

    /** Takes either kind of event. */
    void accept(Timed event) {
        if (event instanceof Site.Bid bid) {
            add(bid);
        } else {
            open((Site.Auction) event);
        }
    }

    static long auctionOf(Timed event) {
        return event instanceof Site.Bid bid ? bid.auction() : ((Site.Auction) event).id();
    }

    Rules.@Nullable Sale close() {
        return auction == null || best == null
                ? null
                : new Rules.Sale(auction.id(), auction.seller(), auction.category(), best.bidder(), best.price());
    }
}

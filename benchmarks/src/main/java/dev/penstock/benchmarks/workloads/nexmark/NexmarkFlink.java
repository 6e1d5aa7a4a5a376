package dev.penstock.benchmarks.workloads.nexmark;

import dev.penstock.benchmarks.engines.Fingerprint;
import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkCounting;
import dev.penstock.benchmarks.engines.FlinkEvents;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.workloads.nexmark.Rules.Popularity;
import dev.penstock.benchmarks.workloads.nexmark.Rules.Sale;
import dev.penstock.benchmarks.workloads.nexmark.Site.Auction;
import dev.penstock.benchmarks.workloads.nexmark.Site.Bid;
import dev.penstock.benchmarks.workloads.nexmark.Site.Person;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** Records lose their filler before an exchange, as the columns that a query does not use would. */
final class NexmarkFlink {
    private static final int PARTS = 64;

    private final Trial trial;
    private final StreamExecutionEnvironment environment;

    NexmarkFlink(Trial trial) {
        this.trial = trial;
        this.environment = FlinkCluster.environment(trial);
    }

    void run(Query query) throws Exception {
        switch (query) {
            case Q0 -> write(bids(), bid -> Rules.fingerprint(bid));
            case Q1 -> write(bids().map(Rules::convert), bid -> Rules.fingerprint(bid));
            case Q2 -> write(bids().filter(Rules::isSelected), bid -> Rules.fingerprint(bid));
            case Q3 ->
                write(people().filter(Rules::isLocal)
                        .keyBy(Person::id)
                        .connect(auctions().filter(Rules::isInCategory).keyBy(Auction::seller))
                        .process(new FlinkFunctions.Sellers()));
            case Q4 -> write(sales().keyBy(Sale::category).process(new FlinkFunctions.Averages(Rules::averageOfAll)));
            case Q5 -> write(hotItems(), hottest -> Rules.fingerprint(hottest));
            case Q6 -> write(sales().keyBy(Sale::seller).process(new FlinkFunctions.Averages(Rules::averageOfLastTen)));
            case Q7 ->
                write(
                        slim(timedBids())
                                .keyBy(bid -> bid.bidder() % PARTS)
                                .window(TumblingEventTimeWindows.of(Rules.WINDOW))
                                .reduce(NexmarkFlink::higher)
                                .windowAll(TumblingEventTimeWindows.of(Rules.WINDOW))
                                .reduce(NexmarkFlink::higher),
                        bid -> Rules.fingerprint(bid));
            case Q8 ->
                write(people().join(auctions())
                        .where(Person::id)
                        .equalTo(Auction::seller)
                        .window(TumblingEventTimeWindows.of(Rules.WINDOW))
                        .apply(Rules::pair, Types.LONG));
            case Q9 -> write(sales(), sale -> Rules.fingerprint(sale));
            case Q11 ->
                write(
                        timedBids()
                                .map(Bid::bidder)
                                .keyBy(bidder -> bidder)
                                .window(EventTimeSessionWindows.withGap(Rules.WINDOW))
                                .aggregate(new FlinkCounting<>(bidder -> 1), new FlinkCounting.Result()),
                        session -> Checksum.fingerprint(session.f0, session.f1, session.f3));
            case Q13 -> write(bids().map(new FlinkFunctions.Labelling()), labelled -> Rules.fingerprint(labelled));
            case Q15 ->
                write(slim(timedBids())
                        .keyBy(Rules::priceBand)
                        .window(TumblingEventTimeWindows.of(Rules.DAY))
                        .aggregate(new FlinkFunctions.Participants()));
            case Q18 ->
                write(
                        slim(bids()).keyBy(Rules::bidderAndAuction).reduce(Rules::later),
                        latest -> Checksum.fingerprint(latest.bidder(), latest.auction()));
            case Q19 ->
                write(
                        slim(bids()).keyBy(Bid::auction).process(new FlinkFunctions.TopBids()),
                        top -> Checksum.fingerprint(top.get(0).auction(), top.size()));
        }
        FlinkCluster.run(environment);
    }

    private static void write(DataStream<Long> fingerprints) {
        write(fingerprints, fingerprint -> fingerprint);
    }

    private static <T> void write(DataStream<T> results, Fingerprint<T> fingerprint) {
        results.sinkTo(new FlinkChecksum<>(fingerprint));
    }

    private DataStream<Popularity> hotItems() {
        return timedBids()
                .map(Bid::auction)
                .keyBy(auction -> auction)
                .window(TumblingEventTimeWindows.of(Rules.STEP))
                .aggregate(new FlinkCounting<>(auction -> 1), new FlinkCounting.Result())
                .keyBy(pane -> pane.f0, Types.LONG)
                .window(SlidingEventTimeWindows.of(Rules.WINDOW, Rules.STEP))
                .aggregate(new FlinkCounting<>(pane -> pane.f3), new FlinkCounting.Result())
                .map(count -> new Popularity(count.f0, count.f2, count.f3))
                .windowAll(TumblingEventTimeWindows.of(Rules.STEP))
                .reduce((first, second) -> Rules.comparePopularity(first, second) >= 0 ? first : second);
    }

    private static Bid higher(Bid first, Bid second) {
        return Rules.compareBids(first, second) >= 0 ? first : second;
    }

    private DataStream<Sale> sales() {
        return auctions()
                .keyBy(Auction::id)
                .connect(slim(timedBids()).keyBy(Bid::auction))
                .process(new FlinkFunctions.Auctioneer());
    }

    private static DataStream<Bid> slim(DataStream<Bid> bids) {
        return bids.map(bid -> new Bid(bid.auction(), bid.bidder(), bid.price(), bid.timeMillis(), ""));
    }

    private DataStream<Bid> bids() {
        return FlinkEvents.untimed(environment, Site.bids(trial.size()), Site::bid);
    }

    private DataStream<Bid> timedBids() {
        return FlinkEvents.timed(environment, Site.bids(trial.size()), Site::bid);
    }

    private DataStream<Auction> auctions() {
        return FlinkEvents.timed(environment, Site.auctions(trial.size()), Site::auction)
                .map(a -> new Auction(a.id(), "", a.seller(), a.category(), a.timeMillis(), a.expiresMillis(), ""));
    }

    private DataStream<Person> people() {
        return FlinkEvents.timed(environment, Site.people(trial.size()), Site::person)
                .map(person -> new Person(person.id(), person.name(), person.state(), person.timeMillis(), ""));
    }
}

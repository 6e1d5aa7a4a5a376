package dev.penstock.benchmarks.workloads.nexmark;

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
        results(query).sinkTo(new FlinkChecksum<>(result -> result));
        FlinkCluster.run(environment);
    }

    private DataStream<Long> results(Query query) {
        return switch (query) {
            case Q0 -> bids().map(bid -> Rules.fingerprint(bid));
            case Q1 -> bids().map(Rules::convert).map(bid -> Rules.fingerprint(bid));
            case Q2 -> bids().filter(Rules::isSelected).map(bid -> Rules.fingerprint(bid));
            case Q3 ->
                people().filter(Rules::isLocal)
                        .keyBy(Person::id)
                        .connect(auctions().filter(Rules::isInCategory).keyBy(Auction::seller))
                        .process(new FlinkFunctions.Sellers());
            case Q4 -> sales().keyBy(Sale::category).process(new FlinkFunctions.Averages(Rules::averageOfAll));
            case Q5 -> hotItems().map(hottest -> Rules.fingerprint(hottest));
            case Q6 -> sales().keyBy(Sale::seller).process(new FlinkFunctions.Averages(Rules::averageOfLastTen));
            case Q7 ->
                slim(timedBids())
                        .keyBy(bid -> bid.bidder() % PARTS)
                        .window(TumblingEventTimeWindows.of(Rules.WINDOW))
                        .reduce(NexmarkFlink::higher)
                        .windowAll(TumblingEventTimeWindows.of(Rules.WINDOW))
                        .reduce(NexmarkFlink::higher)
                        .map(bid -> Rules.fingerprint(bid));
            case Q8 ->
                people().join(auctions())
                        .where(Person::id)
                        .equalTo(Auction::seller)
                        .window(TumblingEventTimeWindows.of(Rules.WINDOW))
                        .apply(Rules::pair, Types.LONG);
            case Q9 -> sales().map(sale -> Rules.fingerprint(sale));
            case Q11 ->
                timedBids()
                        .map(Bid::bidder)
                        .keyBy(bidder -> bidder)
                        .window(EventTimeSessionWindows.withGap(Rules.WINDOW))
                        .aggregate(new FlinkCounting<>(bidder -> 1), new FlinkCounting.Result())
                        .map(session -> Checksum.fingerprint(session.f0, session.f1, session.f3));
            case Q13 -> bids().map(new FlinkFunctions.Labelling());
            case Q15 ->
                slim(timedBids())
                        .keyBy(Rules::priceBand)
                        .window(TumblingEventTimeWindows.of(Rules.DAY))
                        .aggregate(new FlinkFunctions.Participants());
            case Q18 ->
                slim(bids())
                        .keyBy(Rules::bidderAndAuction)
                        .reduce(Rules::later)
                        .map(latest -> Checksum.fingerprint(latest.bidder(), latest.auction()));
            case Q19 ->
                slim(bids())
                        .keyBy(Bid::auction)
                        .process(new FlinkFunctions.TopBids())
                        .map(top -> Checksum.fingerprint(top.get(0).auction(), top.size()));
        };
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

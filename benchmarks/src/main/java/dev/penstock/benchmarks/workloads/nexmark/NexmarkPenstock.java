package dev.penstock.benchmarks.workloads.nexmark;

import static dev.penstock.benchmarks.harness.Checksum.fingerprint;
import static java.util.Objects.requireNonNull;

import dev.penstock.aggregate.Aggregates;
import dev.penstock.benchmarks.engines.PenstockEngine;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Timed;
import dev.penstock.benchmarks.workloads.nexmark.Rules.Popularity;
import dev.penstock.benchmarks.workloads.nexmark.Rules.Sale;
import dev.penstock.benchmarks.workloads.nexmark.Site.Auction;
import dev.penstock.benchmarks.workloads.nexmark.Site.Bid;
import dev.penstock.benchmarks.workloads.nexmark.Site.Person;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Service;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.ValueState;
import dev.penstock.window.WindowResult;
import dev.penstock.window.Windows;
import java.io.IOException;
import java.time.Duration;

final class NexmarkPenstock {
    private static final StateSpec<ValueState<Bidding>> BIDDING = StateSpecs.value("bidding");

    private final Trial trial;
    private final Pipeline pipeline = Pipeline.create();

    NexmarkPenstock(Trial trial) {
        this.trial = trial;
    }

    void run(Query query) throws IOException {
        switch (query) {
            case Q0 -> write(bids(), (sum, bid) -> sum.add(Rules.fingerprint(bid)));
            case Q1 -> write(bids().map(Rules::convert), (sum, bid) -> sum.add(Rules.fingerprint(bid)));
            case Q2 -> write(bids().filter(Rules::isSelected), (sum, bid) -> sum.add(Rules.fingerprint(bid)));
            case Q3 ->
                write(
                        people().filter(Rules::isLocal)
                                .groupingKey(Person::id)
                                .join(
                                        auctions().filter(Rules::isInCategory).groupingKey(Auction::seller),
                                        Rules.DAY,
                                        Rules::pair),
                        Checksum::add);
            case Q4 ->
                write(
                        sales().groupingKey(Sale::category).mapStateful(Rules::newPrices, Rules::averageOfAll),
                        (sum, average) -> sum.add(Rules.fingerprint(average)));
            case Q5 -> write(hotItems(timedBids()), (sum, hottest) -> sum.add(Rules.fingerprint(hottest)));
            case Q6 ->
                write(
                        sales().groupingKey(Sale::seller).mapStateful(Rules::newPrices, Rules::averageOfLastTen),
                        (sum, average) -> sum.add(Rules.fingerprint(average)));
            case Q7 ->
                write(
                        timedBids()
                                .window(Windows.tumbling(Rules.WINDOW))
                                .aggregate(Aggregates.maxBy(Rules::compareBids)),
                        (sum, highest) -> sum.add(Rules.fingerprint(highest.result())));
            case Q8 ->
                write(
                        people().groupingKey(Person::id)
                                .window(Windows.tumbling(Rules.WINDOW))
                                .join(auctions().groupingKey(Auction::seller), Rules::pair),
                        Checksum::add);
            case Q9 -> write(sales(), (sum, sale) -> sum.add(Rules.fingerprint(sale)));
            case Q11 ->
                write(
                        timedBids()
                                .groupingKey(Bid::bidder)
                                .window(Windows.session(Rules.WINDOW))
                                .aggregate(Aggregates.counting()),
                        (sum, session) -> sum.add(fingerprint(session.key(), session.start(), session.result())));
            case Q13 ->
                write(
                        bids().mapUsingService(Service.shared(Rules::labels), Rules::labelled),
                        (sum, labelled) -> sum.add(Rules.fingerprint(labelled)));
            case Q15 ->
                write(
                        timedBids()
                                .groupingKey(Rules::priceBand)
                                .window(Windows.tumbling(Rules.DAY))
                                .aggregate(Aggregates.allOf(
                                        Aggregates.countingDistinct(Bid::bidder),
                                        Aggregates.countingDistinct(Bid::auction))),
                        (sum, day) -> sum.add(fingerprint(
                                day.key(), day.result().getKey(), day.result().getValue())));
            case Q18 ->
                write(
                        bids().groupingKey(Rules::bidderAndAuction).rollingAggregate(Aggregates.reducing(Rules::later)),
                        (sum, latest) -> sum.add(fingerprint(
                                latest.getValue().bidder(), latest.getValue().auction())));
            case Q19 ->
                write(
                        bids().groupingKey(Bid::auction)
                                .rollingAggregate(Aggregates.topN(Rules.TOP, Rules::compareBids)),
                        (sum, top) ->
                                sum.add(fingerprint(top.getKey(), top.getValue().size())));
        }
        PenstockEngine.run(pipeline, trial);
    }

    private static <T> void write(Stage<T> results, BiConsumerFn<Checksum, T> add) {
        results.writeTo(PenstockEngine.checksum(add));
    }

    static Stage<Popularity> hotItems(Stage<Bid> bids) {
        return bids.groupingKey(Bid::auction)
                .window(Windows.sliding(Rules.WINDOW, Rules.STEP))
                .aggregate(Aggregates.counting())
                .map(count -> new Popularity(count.key(), count.end(), count.result()))
                .window(Windows.tumbling(Rules.STEP))
                .aggregate(Aggregates.maxBy(Rules::comparePopularity))
                .map(WindowResult::result);
    }

    private Stage<Sale> sales() {
        return pipeline.<Timed>merge(auctions(), timedBids())
                .groupingKey(Bidding::auctionOf)
                .process(new Auctioneer());
    }

    private static final class Auctioneer implements KeyedProcessor<Long, Timed, Sale> {
        @Override
        public void process(Timed event, KeyedContext<Long, Sale> context) {
            ValueState<Bidding> state = context.state(BIDDING);
            Bidding bidding = state.read();
            if (bidding == null) {
                bidding = new Bidding();
                state.write(bidding);
                context.setTimer(event.timeMillis() + Site.MAX_AUCTION_MILLIS);
            }
            bidding.accept(event);
        }

        @Override
        public void onTimer(long time, KeyedContext<Long, Sale> context) {
            ValueState<Bidding> state = context.state(BIDDING);
            Sale sale = requireNonNull(state.read()).close();
            if (sale != null) {
                context.emit(sale);
            }
            state.clear();
        }
    }

    private Stage<Bid> bids() {
        return pipeline.readFrom(Sources.generate(Site.bids(trial.size()), Site::bid));
    }

    private Stage<Bid> timedBids() {
        return bids().addTimestamps(Bid::timeMillis, Duration.ZERO);
    }

    private Stage<Auction> auctions() {
        return pipeline.readFrom(Sources.generate(Site.auctions(trial.size()), Site::auction))
                .addTimestamps(Auction::timeMillis, Duration.ZERO);
    }

    private Stage<Person> people() {
        return pipeline.readFrom(Sources.generate(Site.people(trial.size()), Site::person))
                .addTimestamps(Person::timeMillis, Duration.ZERO);
    }
}

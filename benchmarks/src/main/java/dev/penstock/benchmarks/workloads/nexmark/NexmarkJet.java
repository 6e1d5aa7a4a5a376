package dev.penstock.benchmarks.workloads.nexmark;

import com.hazelcast.function.FunctionEx;
import com.hazelcast.jet.Traverser;
import com.hazelcast.jet.Traversers;
import com.hazelcast.jet.aggregate.AggregateOperation1;
import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.pipeline.BatchStage;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.ServiceFactories;
import com.hazelcast.jet.pipeline.StreamStage;
import com.hazelcast.jet.pipeline.WindowDefinition;
import dev.penstock.benchmarks.engines.JetChecksum;
import dev.penstock.benchmarks.engines.JetEvents;
import dev.penstock.benchmarks.engines.JetMember;
import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Timed;
import dev.penstock.benchmarks.workloads.nexmark.Rules.Popularity;
import dev.penstock.benchmarks.workloads.nexmark.Rules.Sale;
import dev.penstock.benchmarks.workloads.nexmark.Site.Auction;
import dev.penstock.benchmarks.workloads.nexmark.Site.Bid;
import dev.penstock.benchmarks.workloads.nexmark.Site.Person;
import java.util.ArrayList;
import java.util.List;

/** Jet has no timers, so an auction closes when its state is evicted. */
final class NexmarkJet {
    private static final long WINDOW = Rules.WINDOW.toMillis();
    private static final long STEP = Rules.STEP.toMillis();

    private final Trial trial;
    private final Pipeline pipeline = Pipeline.create();

    NexmarkJet(Trial trial) {
        this.trial = trial;
    }

    void run(Query query) {
        switch (query) {
            case Q0 -> bids().writeTo(JetChecksum.sink(result -> Rules.fingerprint(result)));
            case Q1 -> bids().map(Rules::convert).writeTo(JetChecksum.sink(result -> Rules.fingerprint(result)));
            case Q2 -> bids().filter(Rules::isSelected).writeTo(JetChecksum.sink(result -> Rules.fingerprint(result)));
            case Q3 ->
                merge(people().filter(Rules::isLocal), auctions().filter(Rules::isInCategory))
                        .groupingKey(event -> event instanceof Person person ? person.id() : ((Auction) event).seller())
                        .flatMapStateful(Seller::new, (seller, id, event) -> seller.add(event))
                        .writeTo(JetChecksum.<Long>sink(result -> result));
            case Q4 ->
                sales().groupingKey(Sale::category)
                        .mapStateful(Rules::newPrices, Rules::averageOfAll)
                        .writeTo(JetChecksum.sink(result -> Rules.fingerprint(result)));
            case Q5 -> hotItems(timedBids()).writeTo(JetChecksum.sink(result -> Rules.fingerprint(result)));
            case Q6 ->
                sales().groupingKey(Sale::seller)
                        .mapStateful(Rules::newPrices, Rules::averageOfLastTen)
                        .writeTo(JetChecksum.sink(result -> Rules.fingerprint(result)));
            case Q7 ->
                timedBids()
                        .window(WindowDefinition.tumbling(WINDOW))
                        .aggregate(AggregateOperations.<Bid>maxBy(Rules::compareBids))
                        .writeTo(JetChecksum.sink(highest -> Rules.fingerprint(highest.result())));
            case Q8 ->
                people().groupingKey(Person::id)
                        .window(WindowDefinition.tumbling(WINDOW))
                        .aggregate2(
                                AggregateOperations.<Person>toList(),
                                auctions().groupingKey(Auction::seller),
                                AggregateOperations.<Auction>toList())
                        .flatMap(window ->
                                pairs(window.result().getKey(), window.result().getValue()))
                        .writeTo(JetChecksum.<Long>sink(result -> result));
            case Q9 -> sales().writeTo(JetChecksum.sink(result -> Rules.fingerprint(result)));
            case Q11 ->
                timedBids()
                        .groupingKey(Bid::bidder)
                        .window(WindowDefinition.session(WINDOW))
                        .aggregate(AggregateOperations.counting())
                        .writeTo(JetChecksum.sink(
                                session -> Checksum.fingerprint(session.key(), session.start(), session.result())));
            case Q13 ->
                bids().mapUsingService(ServiceFactories.sharedService(context -> Rules.labels()), Rules::labelled)
                        .writeTo(JetChecksum.sink(result -> Rules.fingerprint(result)));
            case Q15 ->
                timedBids()
                        .groupingKey(Rules::priceBand)
                        .window(WindowDefinition.tumbling(Rules.DAY.toMillis()))
                        .aggregate(AggregateOperations.allOf(
                                countingDistinct(Bid::bidder), countingDistinct(Bid::auction)))
                        .writeTo(JetChecksum.sink(day -> Checksum.fingerprint(
                                day.key(), day.result().getKey(), day.result().getValue())));
            case Q18 ->
                bids().groupingKey(Rules::bidderAndAuction)
                        .rollingAggregate(AggregateOperations.<Bid>maxBy(
                                (first, second) -> Long.compare(first.timeMillis(), second.timeMillis())))
                        .writeTo(JetChecksum.sink(latest -> Checksum.fingerprint(
                                latest.getValue().bidder(), latest.getValue().auction())));
            case Q19 ->
                bids().groupingKey(Bid::auction)
                        .rollingAggregate(AggregateOperations.<Bid>topN(Rules.TOP, Rules::compareBids))
                        .writeTo(JetChecksum.sink(top -> Checksum.fingerprint(
                                top.getKey(), top.getValue().size())));
        }
        JetMember.run(pipeline, trial);
    }

    static StreamStage<Popularity> hotItems(StreamStage<Bid> bids) {
        return bids.groupingKey(Bid::auction)
                .window(WindowDefinition.sliding(WINDOW, STEP))
                .aggregate(AggregateOperations.counting())
                .map(count -> new Popularity(count.key(), count.end(), count.result()))
                .window(WindowDefinition.tumbling(STEP))
                .aggregate(AggregateOperations.<Popularity>maxBy(Rules::comparePopularity))
                .map(hottest -> hottest.result());
    }

    @SuppressWarnings("NullAway") // Jet's functions return null to emit nothing.
    private StreamStage<Sale> sales() {
        return merge(auctions(), timedBids())
                .groupingKey(Bidding::auctionOf)
                .<Bidding, Sale>mapStateful(
                        Site.MAX_AUCTION_MILLIS,
                        Bidding::new,
                        (bidding, id, event) -> {
                            bidding.accept(event);
                            return null;
                        },
                        (bidding, id, watermark) -> bidding.close());
    }

    private static AggregateOperation1<Bid, ?, Long> countingDistinct(FunctionEx<Bid, Long> id) {
        return AggregateOperations.mapping(id, AggregateOperations.<Long>toSet())
                .andThen(ids -> (long) ids.size());
    }

    private static Traverser<Long> pairs(List<Person> people, List<Auction> auctions) {
        return Traversers.traverseIterable(people)
                .flatMap(person -> Traversers.traverseIterable(auctions).map(auction -> Rules.pair(person, auction)));
    }

    /** A seller, or the auctions that wait for one. Jet saves it, like the records, in its Compact form. */
    private static final class Seller {
        private final List<Person> known = new ArrayList<>(1);
        private final List<Auction> waiting = new ArrayList<>(0);

        Traverser<Long> add(Timed event) {
            if (event instanceof Person person) {
                known.add(person);
                return pairs(known, waiting);
            } else if (known.isEmpty()) {
                waiting.add((Auction) event);
                return Traversers.empty();
            }
            return Traversers.singleton(Rules.pair(known.get(0), (Auction) event));
        }
    }

    @SuppressWarnings("unchecked") // A stage only hands out its items.
    private static StreamStage<Timed> merge(StreamStage<? extends Timed> first, StreamStage<? extends Timed> second) {
        return ((StreamStage<Timed>) first).merge(second);
    }

    private BatchStage<Bid> bids() {
        return JetEvents.untimed(pipeline, Site.bids(trial.size()), Site::bid);
    }

    private StreamStage<Bid> timedBids() {
        return JetEvents.timed(pipeline, Site.bids(trial.size()), Site::bid);
    }

    private StreamStage<Auction> auctions() {
        return JetEvents.timed(pipeline, Site.auctions(trial.size()), Site::auction);
    }

    private StreamStage<Person> people() {
        return JetEvents.timed(pipeline, Site.people(trial.size()), Site::person);
    }
}

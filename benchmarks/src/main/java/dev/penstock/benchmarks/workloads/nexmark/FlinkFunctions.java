package dev.penstock.benchmarks.workloads.nexmark;

import dev.penstock.benchmarks.harness.Checksum;
import dev.penstock.benchmarks.input.Timed;
import dev.penstock.benchmarks.workloads.nexmark.Rules.Sale;
import dev.penstock.benchmarks.workloads.nexmark.Site.Auction;
import dev.penstock.benchmarks.workloads.nexmark.Site.Bid;
import dev.penstock.benchmarks.workloads.nexmark.Site.Person;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;

/** The stateful functions of Flink's queries. They change heap state in place. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent"
}) // Flink calls open first, and has a Context in each base class.
public final class FlinkFunctions {
    private FlinkFunctions() {}

    static final class Sellers extends KeyedCoProcessFunction<Long, Person, Auction, Long> {
        private transient ValueState<Person> seller;
        private transient ListState<Auction> waiting;

        @Override
        public void open(OpenContext context) {
            seller = getRuntimeContext().getState(new ValueStateDescriptor<>("seller", Person.class));
            waiting = getRuntimeContext().getListState(new ListStateDescriptor<>("waiting", Auction.class));
        }

        @Override
        public void processElement1(Person person, Context context, Collector<Long> out) throws Exception {
            seller.update(person);
            waiting.get().forEach(auction -> out.collect(Rules.pair(person, auction)));
            waiting.clear();
        }

        @Override
        public void processElement2(Auction auction, Context context, Collector<Long> out) throws Exception {
            Person person = seller.value();
            if (person == null) {
                waiting.add(auction);
            } else {
                out.collect(Rules.pair(person, auction));
            }
        }
    }

    static final class Auctioneer extends KeyedCoProcessFunction<Long, Auction, Bid, Sale> {
        private transient ValueState<Bidding> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("bidding", Bidding.class));
        }

        @Override
        public void processElement1(Auction auction, Context context, Collector<Sale> out) throws IOException {
            bidding(auction, context).open(auction);
        }

        @Override
        public void processElement2(Bid bid, Context context, Collector<Sale> out) throws IOException {
            bidding(bid, context).add(bid);
        }

        private Bidding bidding(Timed event, Context context) throws IOException {
            Bidding bidding = state.value();
            if (bidding == null) {
                bidding = new Bidding();
                state.update(bidding);
                context.timerService().registerEventTimeTimer(event.timeMillis() + Site.MAX_AUCTION_MILLIS);
            }
            return bidding;
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Sale> out) throws IOException {
            Sale sale = state.value().close();
            if (sale != null) {
                out.collect(sale);
            }
            state.clear();
        }
    }

    static final class Averages extends KeyedProcessFunction<Long, Sale, Long> {
        interface Rule extends Serializable {
            Rules.Average apply(long[] prices, long key, Sale sale);
        }

        private final Rule rule;
        private transient ValueState<long[]> prices;

        Averages(Rule rule) {
            this.rule = rule;
        }

        @Override
        public void open(OpenContext context) {
            prices = getRuntimeContext().getState(new ValueStateDescriptor<>("prices", long[].class));
        }

        @Override
        public void processElement(Sale sale, Context context, Collector<Long> out) throws IOException {
            if (prices.value() == null) {
                prices.update(Rules.newPrices());
            }
            out.collect(Rules.fingerprint(rule.apply(prices.value(), context.getCurrentKey(), sale)));
        }
    }

    static final class TopBids extends KeyedProcessFunction<Long, Bid, List<Bid>> {
        private transient ValueState<List<Bid>> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("top", Types.LIST(Types.POJO(Bid.class))));
        }

        @Override
        public void processElement(Bid bid, Context context, Collector<List<Bid>> out) throws IOException {
            List<Bid> top = state.value();
            if (top == null) {
                top = new ArrayList<>();
                state.update(top);
            }
            int rank = top.size();
            while (rank > 0 && Rules.compareBids(bid, top.get(rank - 1)) > 0) {
                rank--;
            }
            top.add(rank, bid);
            if (top.size() > Rules.TOP) {
                top.remove(Rules.TOP);
            }
            out.collect(new ArrayList<>(top));
        }
    }

    static final class Labelling extends RichMapFunction<Bid, Rules.LabelledBid> {
        private transient Map<Long, String> labels;

        @Override
        public void open(OpenContext context) {
            labels = Rules.labels();
        }

        @Override
        public Rules.LabelledBid map(Bid bid) {
            return Rules.labelled(labels, bid);
        }
    }

    /** The bidders and auctions of a price band. */
    public static final class Seen {
        public long band;
        public Set<Long> bidders = new HashSet<>();
        public Set<Long> auctions = new HashSet<>();
    }

    static final class Participants implements AggregateFunction<Bid, Seen, Long> {
        @Override
        public Seen createAccumulator() {
            return new Seen();
        }

        @Override
        public Seen add(Bid bid, Seen seen) {
            seen.band = Rules.priceBand(bid);
            seen.bidders.add(bid.bidder());
            seen.auctions.add(bid.auction());
            return seen;
        }

        @Override
        public Seen merge(Seen seen, Seen other) {
            seen.bidders.addAll(other.bidders);
            seen.auctions.addAll(other.auctions);
            return seen;
        }

        @Override
        public Long getResult(Seen seen) {
            return Checksum.fingerprint(seen.band, seen.bidders.size(), seen.auctions.size());
        }
    }
}

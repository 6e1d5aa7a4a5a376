package dev.penstock.benchmarks.workloads.wordcount;

import dev.penstock.benchmarks.engines.FlinkChecksum;
import dev.penstock.benchmarks.engines.FlinkCluster;
import dev.penstock.benchmarks.engines.FlinkTotal;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.input.Words;
import dev.penstock.benchmarks.input.ZipfText;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

final class WordCountFlink {
    private static final TypeInformation<Tuple2<String, Long>> COUNT = Types.TUPLE(Types.STRING, Types.LONG);

    private WordCountFlink() {}

    static void run(Trial trial) throws Exception {
        write(words(trial).keyBy(word -> word).process(new FlinkTotal<>(word -> 1), COUNT));
    }

    static void runWithCombiner(Trial trial) throws Exception {
        write(words(trial)
                .transform("combine", COUNT, new Combiner())
                .keyBy(count -> count.f0, Types.STRING)
                .process(new FlinkTotal<>(count -> count.f1), COUNT));
    }

    private static DataStream<String> words(Trial trial) throws IOException {
        Path directory = new Path(ZipfText.directory(trial.size()).toUri());
        return FlinkCluster.environment(trial)
                .fromSource(
                        FileSource.forRecordStreamFormat(new TextLineInputFormat(), directory)
                                .build(),
                        WatermarkStrategy.noWatermarks(),
                        "text")
                .flatMap((line, out) -> Words.forEach(line, out::collect), Types.STRING);
    }

    private static void write(DataStream<Tuple2<String, Long>> counts) throws Exception {
        counts.sinkTo(new FlinkChecksum<>(count -> WordCount.fingerprint(count.f0, count.f1)));
        FlinkCluster.run(counts.getExecutionEnvironment());
    }

    /** Counts a subtask's words before the exchange, in a map that no checkpoint would save. */
    private static final class Combiner extends AbstractStreamOperator<Tuple2<String, Long>>
            implements OneInputStreamOperator<String, Tuple2<String, Long>> {
        private final Map<String, long[]> counts = new HashMap<>();

        @Override
        public void processElement(StreamRecord<String> word) {
            counts.computeIfAbsent(word.getValue(), key -> new long[1])[0]++;
        }

        /** The only watermark is the one at the end of the input. */
        @Override
        public void processWatermark(Watermark watermark) throws Exception {
            counts.forEach((word, count) -> output.collect(new StreamRecord<>(Tuple2.of(word, count[0]))));
            counts.clear();
            super.processWatermark(watermark);
        }
    }
}

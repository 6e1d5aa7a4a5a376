package dev.penstock.testkit.state;

import dev.penstock.function.ConsumerFn;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.KeyedContext;

/** An item that is the code for its own callback. */
record Call(Object key, ConsumerFn<KeyedContext<Object, Object>> body) {
    static Stage<Object> process(Stage<Call> calls) {
        return calls.groupingKey(Call::key).process((call, context) -> call.body.accept(context));
    }
}

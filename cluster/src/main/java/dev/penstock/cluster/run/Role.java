package dev.penstock.cluster.run;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** What a member does for a job: supervise it or follow. Only the thread of its {@link MemberExecution} calls these. */
sealed interface Role permits Leader, Follower {
    /** Called first. */
    void begin() throws IOException;

    /** Takes a message from another member. */
    void handle(Message message) throws IOException;

    /** Stops this member's tasks, since the carrier has ended. The result completes when they have closed. */
    CompletableFuture<Void> abandon();
}

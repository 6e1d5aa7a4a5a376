package dev.penstock.examples;

import static java.util.Objects.requireNonNull;

import dev.penstock.tset.SourceFunc;
import dev.penstock.tset.TSetContext;
import java.util.Random;

/** Words of random letters. The job's parameters say how many each copy gives, and how long they may be. */
final class RandomWords implements SourceFunc<String> {
    static final String WORDS = "words";
    static final String MAX_LETTERS = "maxLetters";

    private final Random random = new Random();
    private long left;
    private int maxLetters;

    @Override
    public void prepare(TSetContext context) {
        random.setSeed(context.getIndex());
        left = (long) requireNonNull(context.getConfig().get(WORDS));
        maxLetters = (int) requireNonNull(context.getConfig().get(MAX_LETTERS));
    }

    @Override
    public boolean hasNext() {
        return left > 0;
    }

    @Override
    public String next() {
        left--;
        char[] letters = new char[1 + random.nextInt(maxLetters)];
        for (int i = 0; i < letters.length; i++) {
            letters[i] = (char) ('a' + random.nextInt(26));
        }
        return new String(letters);
    }
}

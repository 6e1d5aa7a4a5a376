package dev.penstock.benchmarks.workloads.nexmark;

/** The queries, with the number of events that gives the faster peer a second or two of work. */
enum Query {
    Q0(60),
    Q1(60),
    Q2(60),
    Q3(100),
    Q4(10),
    Q5(15),
    Q6(10),
    Q7(20),
    Q8(40),
    Q9(10),
    Q11(10),
    Q13(30),
    Q15(10),
    Q18(6),
    Q19(6);

    final long events;

    Query(int millions) {
        this.events = millions * 1_000_000L;
    }
}

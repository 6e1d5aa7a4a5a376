package dev.penstock.io;

/** Input that ends. */
public non-sealed interface Source<T> extends SplitSource<T> {}

package dev.penstock.formats;

/** How to read a date such as {@code 03/04/2026}. */
public enum DateOrder {
    /** 3 April. */
    DAY_FIRST,
    /** March 4. */
    MONTH_FIRST
}

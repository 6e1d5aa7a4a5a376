/**
 * The {@code penstock} command, with one class for each subcommand.
 * {@link dev.penstock.cli.Main} lists them, and turns their exceptions into messages and exit statuses.
 */
@NullMarked
package dev.penstock.cli;

import org.jspecify.annotations.NullMarked;

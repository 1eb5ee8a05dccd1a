package io.lalian.plan.history;

import io.lalian.engine.Engine;
import io.lalian.engine.Relation;
import io.lalian.engine.Row;
import io.lalian.engine.Sieve;
import io.lalian.sql.Sql;
import io.lalian.table.HistoryTable;
import io.lalian.table.Table;
import java.util.List;
import java.util.Optional;

/**
 * The rows in which a full source differs from what held before it.
 *
 * @param rows the table's data, {@code load_day}, {@code present} in the source, {@code known} before, and for a
 *     nightly load the rest of what {@link Successors} have
 * @param gone how many of the rows from before the source lacks
 * @param addsUp whether the source has the rows from before, less those gone, plus the new keys. If not, it repeats a
 *     key, or a {@link Sieve} took two keys for one.
 */
record Comparison(HistoryTable table, Sides sides, Relation rows, long differences, long gone, boolean addsUp) {
    /** A sieve is slow only at first, so up to so many dates make it worthwhile together. */
    private static final int DATES_THAT_SHARE = 8;

    /** Joins only what a sieve leaves, if the load has many rows to compare on so many dates. */
    static Comparison quick(HistoryTable table, Sides sides, int dates) {
        Sieve sieve = table.engine().sieve();
        boolean many = sieve.worthwhile(sides.before().count() * Math.min(dates, DATES_THAT_SHARE));
        Optional<Sieve.Rest> sifted = many ? sieve.sift(sides.before(), sides.source()) : Optional.empty();
        // Where old values are not fetched anyway, a row that is no different does no harm to the timeline.
        String differ = sides.nightly() ? sides.differ() : "TRUE";
        return sifted.map(rest -> join(table, sides, rest.before(), rest.after(), differ))
                .orElseGet(() -> exact(table, sides));
    }

    static Comparison exact(HistoryTable table, Sides sides) {
        return join(table, sides, sides.before().rows(), sides.source().rows(), sides.differ());
    }

    private static Comparison join(HistoryTable table, Sides sides, Relation before, Relation source, String differ) {
        Engine engine = table.engine();
        List<String> key = Table.names(table.key());
        Sql sql = Sql.parts()
                .with("key", key)
                .with(
                        "columns",
                        Sql.concat(
                                Sql.either("s", "b", key),
                                Sql.in("s", Table.names(table.values())),
                                sides.successors()))
                .with("date", engine.dialect().date(sides.date()))
                .with("id", key.get(0))
                .with("before", before)
                .with("source", source)
                .with("same", Sql.equal("s", "b", key))
                .with("differ", differ);
        Relation rows = engine.stage("differences", sql.text("""
                SELECT $columns, $date AS load_day, s.$id IS NOT NULL AS present, b.$id IS NOT NULL AS known
                FROM $before b FULL JOIN $source s ON $same
                WHERE s.$id IS NULL OR b.$id IS NULL OR $differ"""));
        Row counts = engine.row(sql.with("rows", rows).text("""
                SELECT count(*), count(CASE WHEN NOT known THEN 1 END), count(CASE WHEN NOT present THEN 1 END)
                FROM (SELECT DISTINCT $key, known, present FROM $rows) distinct_keys"""));
        long gone = counts.number(2);
        return new Comparison(
                table,
                sides,
                rows,
                counts.number(0),
                gone,
                sides.source().count() == sides.before().count() - gone + counts.number(1));
    }

    /** How many of these keys are gone. */
    long goneAmong(Relation keys) {
        return table.engine()
                .row("SELECT count(*) FROM " + rows + " d SEMI JOIN " + keys + " k ON "
                        + Sql.equal("d", "k", Table.names(table.key())) + " WHERE NOT present")
                .number(0);
    }
}

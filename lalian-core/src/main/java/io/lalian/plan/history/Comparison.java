package io.lalian.plan.history;

import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Relation;
import io.lalian.engine.Row;
import io.lalian.engine.Sieve;
import io.lalian.sql.Sql;
import io.lalian.table.HistoryTable;
import io.lalian.table.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The rows in which a full source differs from what held before it.
 *
 * @param rows the table's data, {@code load_day}, {@code present} in the source, {@code known} before, and {@code
 *     old_} versions of the columns fetched
 * @param gone how many of the rows from before the source lacks
 * @param addsUp whether the source has the rows from before, less those gone, plus the new keys. If not, it repeats a
 *     key, or a {@link Sieve} took two keys for one.
 */
record Comparison(HistoryTable table, Sides sides, Relation rows, long differences, long gone, boolean addsUp) {
    /**
     * What held before, with one row of each key, and the source of a date.
     *
     * @param fetched the columns to keep of the rows from before
     */
    record Sides(Sieve.Side before, Sieve.Side source, LocalDate date, List<String> fetched) {}

    /** Joins only what a sieve leaves, if there are many rows. */
    static Comparison quick(HistoryTable table, Sides sides) {
        return (sides.before().count() < Sieve.WORTHWHILE
                        ? Optional.<Sieve.Rest>empty()
                        : table.engine().sieve().sift(sides.before(), sides.source()))
                .map(rest -> join(table, sides, rest.before(), rest.after(), "TRUE"))
                .orElseGet(() -> exact(table, sides));
    }

    static Comparison exact(HistoryTable table, Sides sides) {
        List<Field> ours = sides.source().values();
        List<Field> theirs = sides.before().values();
        return join(
                table,
                sides,
                sides.before().rows(),
                sides.source().rows(),
                Sql.any(IntStream.range(0, ours.size())
                        .mapToObj(i -> "s." + ours.get(i).name() + " IS DISTINCT FROM b."
                                + theirs.get(i).name())
                        .toList()));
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
                                Sql.each(sides.fetched(), column -> "b." + column + " AS old_" + column)))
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

    /** The key and the fetched columns of the rows from before that differ. */
    Optional<Relation> fetched() {
        if (sides.fetched().isEmpty()) {
            return Optional.empty();
        }
        String known = Sql.of("SELECT $key, $fetched FROM $rows WHERE known")
                .with("key", Table.names(table.key()))
                .with("fetched", Sql.each(sides.fetched(), column -> "old_" + column + " AS " + column))
                .with("rows", rows)
                .text();
        return Optional.of(table.engine().view("fetched", known));
    }
}

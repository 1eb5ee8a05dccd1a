package io.lalian.plan.history;

import io.lalian.Counts;
import io.lalian.engine.Engine;
import io.lalian.engine.Relation;
import io.lalian.engine.Row;
import io.lalian.project.OnChange;
import io.lalian.sql.Sql;
import io.lalian.table.HistoryTable;
import io.lalian.table.Table;
import io.lalian.warehouse.Delta;
import io.lalian.warehouse.RowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The commit step: writes the difference between rebuilt and stored versions, and gives new ones surrogate keys. */
final class VersionWriter {
    /** Up to so many new versions are numbered in order of time and key, which reads better and costs little. */
    private static final long TIDY = 10_000;

    private final HistoryTable table;
    private final Policies policies;
    private final Engine engine;
    private final List<String> inserts = new ArrayList<>();
    private final Delta delta;
    private final Sql sql;

    VersionWriter(HistoryTable table, Policies policies) {

        this.table = table;
        this.policies = policies;
        this.engine = table.engine();
        this.delta = table.store().delta(engine).clusteredBy(Table.names(table.key()));
        this.sql = Sql.parts()
                .with("key", Table.names(table.key()))
                .with("open", table.validity().open())
                .with(
                        "version",
                        Sql.concat(
                                Table.names(table.key()),
                                Table.names(table.payload()),
                                List.of("valid_from", "valid_to", "version")));
    }

    /** A key that is observed once has one open version, whatever the policies. */
    Counts addFirstVersions(Found.Newcomers newcomers) {
        inserts.add(
                sql.with(
                                "columns",
                                Sql.concat(
                                        Table.names(table.data()),
                                        Sql.each(
                                                table.previous(),
                                                column -> engine.dialect()
                                                                .literal(
                                                                        null,
                                                                        column.field()
                                                                                .type()) + " AS "
                                                        + RowStore.byId(column.field())),
                                        Sql.each(
                                                table.current(),
                                                column -> RowStore.byId(column.of()) + " AS "
                                                        + RowStore.byId(column.field()))))
                        .with("start", newcomers.start())
                        .with("rows", keyed(newcomers.rows(), newcomers.numbered(), newcomers.count()))
                        .text(
                                "SELECT $columns, $start AS valid_from, $open AS valid_to, 1 AS version, new_sk AS sk FROM $rows keyed"));
        return new Counts(newcomers.count(), 0, 0, 0, 0, 0, 0);
    }

    /** A version that keeps its key and its start keeps its surrogate key. */
    Counts replace(Relation stored, String rebuilt) {
        List<String> key = Table.names(table.key());
        boolean keyed = table.spec().surrogateKey().isPresent();
        Sql edits = sql.with(
                "edits",
                engine.stage(
                        "edits",
                        sql.with(
                                        "columns",
                                        Sql.concat(
                                                Sql.each(
                                                        key,
                                                        column -> "coalesce(n." + column + ", o." + column + ") AS "
                                                                + column),
                                                Sql.in(
                                                        "n",
                                                        Sql.concat(
                                                                Table.names(table.payload()),
                                                                List.of("valid_from", "valid_to", "version"))),
                                                Sql.in("o", List.of("sk", Engine.FILE, Engine.POSITION))))
                                .with("rebuilt", rebuilt)
                                .with("stored", stored)
                                .with("same", Sql.equal("n", "o", Sql.concat(key, List.of("valid_from"))))
                                .with(
                                        "reshaped",
                                        Sql.differ(
                                                "n",
                                                "o",
                                                Sql.concat(
                                                        Table.names(policies.having(OnChange.VERSION)),
                                                        List.of("valid_to"))))
                                .with(
                                        "differ",
                                        Sql.differ(
                                                "n",
                                                "o",
                                                Sql.concat(
                                                        Table.names(table.payload()),
                                                        List.of("valid_to"),
                                                        table.spec()
                                                                .layout()
                                                                .version()
                                                                .map(name -> List.of("version"))
                                                                .orElse(List.of()))))
                                .with("unkeyed", keyed ? "o.sk IS NULL" : "FALSE")
                                .text("""
                SELECT $columns, o.valid_to AS old_valid_to, $reshaped AS reshaped
                FROM ($rebuilt) n FULL JOIN $stored o ON $same
                WHERE $differ OR $unkeyed""")));
        Row keys = engine.row(edits.text("""
                SELECT count(CASE WHEN NOT was_open AND (is_open OR fresh) THEN 1 END),
                  count(CASE WHEN fresh AND versions > 1 OR NOT fresh AND is_open = was_open AND reshaped THEN 1 END),
                  count(CASE WHEN is_open = was_open AND NOT reshaped THEN 1 END),
                  count(CASE WHEN NOT is_open AND (was_open OR fresh) THEN 1 END),
                  sum(born)
                FROM (
                  SELECT count(CASE WHEN valid_to = $open THEN 1 END) > 0 AS is_open,
                    count(CASE WHEN old_valid_to = $open THEN 1 END) > 0 AS was_open,
                    count(old_valid_to) = 0 AND min(version) = 1 AS fresh,
                    bool_or(reshaped) AS reshaped,
                    count(valid_to) AS versions,
                    count(CASE WHEN sk IS NULL THEN valid_to END) AS born
                  FROM $edits GROUP BY $key
                ) changes"""));
        Counts counts = new Counts(keys.number(0), keys.number(1), keys.number(2), keys.number(3), 0, 0, 0);
        if (counts.equals(Counts.NONE)) {
            return counts;
        }
        long born = keys.number(4);
        if (keyed && born > 0) {
            Relation fresh = engine.stage(
                    "born",
                    edits.with("order", born <= TIDY ? edits.text("ORDER BY valid_from, $key") : "")
                            .text("SELECT $version FROM $edits WHERE valid_to IS NOT NULL AND sk IS NULL $order"));
            inserts.add(
                    edits.with("born", keyed(fresh, () -> engine.numbered(fresh), born))
                            .text(
                                    "SELECT $version, sk FROM $edits WHERE valid_to IS NOT NULL AND sk IS NOT NULL UNION ALL SELECT $version, new_sk FROM $born born"));
        } else {
            inserts.add(edits.text("SELECT $version, sk FROM $edits WHERE valid_to IS NOT NULL"));
        }
        delta.delete(edits.text("SELECT * FROM $edits WHERE old_valid_to IS NOT NULL"));
        return counts;
    }

    void apply() {
        inserts.forEach(versions -> delta.insert(table.encode(versions)));
        table.spec()
                .surrogateKey()
                .filter(name ->
                        !table.state().derived().containsKey(table.field(name).id()))
                .ifPresent(name -> delta.insert(table.unknownMember(name)));
        delta.apply();
    }

    /** The rows with {@code new_sk}: a surrogate key that was never given out, if the table has them. */
    private String keyed(Relation rows, Supplier<Relation> numbered, long count) {
        return table.spec().surrogateKey().isPresent()
                ? "(SELECT *, " + Engine.NUMBER + " + " + table.stored().takeKeys(count) + " AS new_sk FROM "
                        + numbered.get() + ")"
                : "(SELECT *, 0 AS new_sk FROM " + rows + ")";
    }
}

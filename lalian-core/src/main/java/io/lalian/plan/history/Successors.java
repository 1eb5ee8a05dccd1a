package io.lalian.plan.history;

import io.lalian.engine.Engine;
import io.lalian.engine.Relation;
import io.lalian.project.OnChange;
import io.lalian.sql.Sql;
import io.lalian.table.HistoryTable;
import io.lalian.table.Table;
import java.util.List;
import java.util.Optional;

/**
 * What one new date says of some keys, each beside its open version if it has one: the table's data, {@code load_day},
 * {@code present} in the source, {@code known} before, and that version's columns as {@code old_…}.
 *
 * <p>Most such keys are {@code plain}, and leave the {@link Timeline} nothing to decide. If the key is gone, or just its
 * versioned columns have changed, its open version ends on the date and its row is the next one. If it has only one
 * version and no versioned column has changed, its row takes that version's place. Sorting them would double the time
 * of a busy night.
 */
record Successors(HistoryTable table, Policies policies, Relation rows) {
    private static List<String> fetched(HistoryTable table) {
        return Sql.concat(
                Table.names(table.payload()),
                List.of("valid_from", "valid_to", "is_open", "version", "sk", Engine.FILE, Engine.POSITION));
    }

    /** Select items for the old columns, {@code plain} and {@code ends}, from an alias of a date's rows and one of the open versions. */
    static List<String> items(
            HistoryTable table, Policies policies, String row, String version, String date, String present) {
        Sql sql = Sql.parts()
                .with("v", version)
                .with("date", date)
                .with("present", present)
                .with("versioned", Sql.differ(row, version, Table.names(policies.having(OnChange.VERSION))))
                .with("overwritten", Sql.differ(row, version, Table.names(policies.having(OnChange.OVERWRITE))));
        String plain = sql.text("""
                coalesce($v.valid_from < $date
                  AND CASE WHEN NOT $present THEN TRUE WHEN $versioned THEN NOT $overwritten ELSE $v.version = 1 END, FALSE)""");
        return Sql.concat(
                Sql.each(fetched(table), column -> version + "." + column + " AS old_" + column),
                List.of(
                        (policies.copyRows() ? plain : "FALSE") + " AS plain",
                        sql.text("(NOT $present OR $versioned) AS ends")));
    }

    /** The keys that need no timeline, in the form of {@link VersionWriter}'s edits. */
    Optional<Relation> edits() {
        if (!policies.copyRows()) {
            return Optional.empty();
        }
        String edits = sql().with("payload", Sql.join(Table.names(table.payload()), "", column -> ", " + column))
                .with(
                        "oldPayload",
                        Sql.join(Table.names(table.payload()), "", column -> ", old_" + column + " AS " + column))
                .with("open", table.validity().open())
                .with("file", Engine.FILE)
                .with("position", Engine.POSITION)
                .text("""
                        SELECT $key $oldPayload, old_valid_from AS valid_from, load_day AS valid_to, old_version AS version, old_sk AS sk,
                               old_$file AS $file, old_$position AS $position, old_valid_to, TRUE AS reshaped
                        FROM $rows WHERE plain AND ends
                        UNION ALL
                        SELECT $key $payload, load_day, $open, old_version + 1, NULL, NULL, NULL, NULL, TRUE
                        FROM $rows WHERE plain AND ends AND present
                        UNION ALL
                        SELECT $key $payload, old_valid_from, old_valid_to, old_version, old_sk, old_$file, old_$position, old_valid_to, FALSE
                        FROM $rows WHERE plain AND NOT ends""");
        return Optional.of(table.engine().view("successions", edits));
    }

    /** The other keys. */
    Successors rest() {
        return new Successors(
                table, policies, table.engine().view("rest", "SELECT * FROM " + rows + " WHERE NOT plain"));
    }

    /** The keys' open versions, as {@link HistoryTable#versions} gives them. */
    Relation open() {
        String open = sql().with("fetched", Sql.each(fetched(table), column -> "old_" + column + " AS " + column))
                .text("SELECT $key, $fetched FROM $rows WHERE known");
        return table.engine().view("open", open);
    }

    private Sql sql() {
        return Sql.parts().with("key", Table.names(table.key())).with("rows", rows);
    }
}

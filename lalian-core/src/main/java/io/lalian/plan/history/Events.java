package io.lalian.plan.history;

import io.lalian.engine.Field;
import io.lalian.sql.Sql;
import io.lalian.sql.Type;
import io.lalian.table.HistoryTable;
import io.lalian.table.Table;
import java.util.List;

/**
 * Spells the one form in which all knowledge of a key reaches the {@link Timeline}. An event says: from this
 * {@code moment}, the key has these values, or is not {@code alive}. Besides the key and the payload, it has:
 *
 * <ul>
 *   <li>{@code priority}: of several events at one moment, the highest counts;
 *   <li>{@code pinned}: it opens a version even if nothing changes, as an imported version does;
 *   <li>{@code remembered}: it comes from a stored version, so it has the derived columns too;
 *   <li>{@code skipped}: how many versions before it were left unread, or NULL if all were read.
 * </ul>
 */
record Events(HistoryTable table) {
    /**
     * Events, as a query in parentheses.
     *
     * @param mayCoincide whether a key may have several at one moment, which takes one more sort to settle
     */
    record Query(String sql, boolean mayCoincide) {}

    /** Select items for a source's row. */
    String observed(String row, String moment, String alive, String priority, String pinned) {
        return items(
                row,
                Sql.concat(Sql.in(row, Table.names(table.values())), nulls(table.derived())),
                moment,
                alive,
                priority,
                pinned,
                "FALSE",
                "NULL");
    }

    /** Select items for a stored version's values. */
    String remembered(String version, String moment, String priority, String pinned, String skipped) {
        return items(
                version,
                Sql.in(version, Table.names(table.payload())),
                moment,
                "TRUE",
                priority,
                pinned,
                "TRUE",
                skipped);
    }

    /** Select items for a key that is gone. */
    String absent(String key, String moment, String priority) {
        return items(key, nulls(table.payload()), moment, "FALSE", priority, "FALSE", "FALSE", "NULL");
    }

    /** Whether an import vouches for what is dated so. */
    String imported(String date) {
        return table.state()
                .importedThrough()
                .map(through -> date + " <= " + table.engine().dialect().date(through))
                .orElse("FALSE");
    }

    private String items(
            String key,
            List<String> payload,
            String moment,
            String alive,
            String priority,
            String pinned,
            String remembered,
            String skipped) {
        return String.join(
                ", ",
                Sql.concat(
                        Sql.in(key, Table.names(table.key())),
                        payload,
                        List.of(
                                moment + " AS moment",
                                alive + " AS alive",
                                priority + " AS priority",
                                pinned + " AS pinned",
                                remembered + " AS remembered",
                                table.engine().dialect().cast(skipped, Type.INT) + " AS skipped")));
    }

    private List<String> nulls(List<Field> fields) {
        return Table.nulls(table.engine().dialect(), fields);
    }
}

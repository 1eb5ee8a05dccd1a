package io.lalian.inspect;

import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Relation;
import io.lalian.engine.Row;
import io.lalian.inspect.Activity.Day;
import io.lalian.sql.Sql;
import io.lalian.table.DatedTable;
import io.lalian.table.HistoryTable;
import io.lalian.table.Table;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Counts changes from the stored rows, so that they are right whatever order the dates were loaded in. */
final class ActivityQuery {
    private final TableStatus status;
    private final NavigableMap<LocalDate, Day> days = new TreeMap<>();

    ActivityQuery(TableStatus status) {
        this.status = status;
    }

    Activity run(Table table) {
        status.missingDates().forEach(date -> add(date, 0, 0, 0));
        Set<LocalDate> loaded = table.state().dates().keySet();
        loaded.forEach(date -> add(date, 0, 0, 0));
        if (table instanceof HistoryTable history) {
            Relation versions = history.versions();
            addRows(history, versions, history.dateOf("valid_from"));
            List<ColumnChanges> columns = addEnds(history, versions);
            return new Activity(status, List.copyOf(days.values()), columns, copiedRows(loaded));
        } else if (table instanceof DatedTable dated) {
            addRows(dated, dated.scan(), dated.decodedLoadDate());
        }
        return new Activity(status, List.copyOf(days.values()), List.of(), 0);
    }

    private void addRows(Table table, Relation rows, String date) {
        String sql = Sql.of("SELECT $date, count(*) FROM $rows GROUP BY 1")
                .with("date", date)
                .with("rows", rows)
                .text();
        table.engine().query(sql, row -> add((LocalDate) new Cells(row).value(), row.number(1), 0, 0));
    }

    /** A version that starts where one of its key ends was counted as new, and is a change. */
    private List<ColumnChanges> addEnds(HistoryTable table, Relation versions) {
        Engine engine = table.engine();
        List<Field> values = table.values();
        Object firstEnd = engine.row("SELECT min(valid_to) FROM " + versions + " WHERE NOT is_open")
                .value(0);
        if (firstEnd == null) {
            return List.of();
        }
        // The first load's rows, which are most of a table, follow no version: the filter skips their files.
        String sql = Sql.of("""
                        SELECT $date, $counts
                        FROM (SELECT * FROM $versions WHERE NOT is_open) o
                        LEFT JOIN (SELECT * FROM $versions WHERE valid_from >= $firstEnd) n
                          ON $sameKey AND n.valid_from = o.valid_to
                        GROUP BY 1""")
                .with("date", table.dateOf("o.valid_to"))
                .with("counts", Sql.concat(List.of("count(*)", "count(n.valid_from)"), ColumnChanges.counts(values)))
                .with("versions", versions)
                .with(
                        "firstEnd",
                        engine.dialect().literal(firstEnd, table.validity().type()))
                .with("sameKey", Sql.equal("o", "n", Table.names(table.key())))
                .text();
        long[] changes = new long[values.size()];
        for (Row row : engine.rows(sql)) {
            Cells cells = new Cells(row);
            LocalDate date = (LocalDate) cells.value();
            long ended = cells.number();
            long changed = cells.number();
            add(date, -changed, changed, ended - changed);
            Arrays.setAll(changes, i -> changes[i] + cells.number());
        }
        return ColumnChanges.ranked(values, Arrays.stream(changes).boxed().toList());
    }

    private long copiedRows(Set<LocalDate> loaded) {
        long inForce = 0;
        long copied = 0;
        for (Day day : days.values()) {
            inForce += day.added() - day.closed();
            copied += loaded.contains(day.date()) ? inForce : 0;
        }
        return copied;
    }

    private void add(LocalDate date, long added, long changed, long closed) {
        Day day = days.getOrDefault(date, new Day(date, 0, 0, 0));
        days.put(date, new Day(date, day.added() + added, day.changed() + changed, day.closed() + closed));
    }
}

package io.lalian.hive.migrate;

import io.lalian.LalianException;
import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Relation;
import io.lalian.plan.Workspace;
import io.lalian.plan.fact.Lookups;
import io.lalian.project.ColumnSpec;
import io.lalian.project.FactSpec;
import io.lalian.sql.Column;
import io.lalian.sql.Sql;
import io.lalian.sql.Type;
import io.lalian.table.CalendarTable;
import io.lalian.table.DatedTable;
import io.lalian.table.FactTable;
import io.lalian.table.HistoryTable;
import io.lalian.table.SliceTable;
import io.lalian.table.Table;
import io.lalian.warehouse.Delta;
import io.lalian.warehouse.RowStore;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Imports the rows of a slice or a fact under their load dates. */
record DatedImport(Intake intake) {
    /** A column that facts lack, and that a dimension gives back for their surrogate key. */
    private record Recovered(Column column, String value) {}

    Intake.Filled slice(SliceTable table) {
        intake.files().require(table.spec().layout().loadDate());
        intake.create(List.of());
        Relation rows = dated(table, intake.select(table.data()), "");
        Map<LocalDate, Long> dates = dates(rows);
        Delta delta = table.store().delta(intake.engine());
        delta.insert(Sql.of("SELECT $data, $date FROM $rows")
                        .with("data", Table.names(table.data()))
                        .with("date", table.encodedLoadDate("load_day"))
                        .with("rows", rows)
                        .text())
                .apply();
        return new Intake.Filled(table.store().liveRows(), dates);
    }

    /** The facts are looked up anew, since from now on they follow their dimensions. */
    Intake.Filled facts(FactTable table) {
        List<FactSpec.Lookup> all = table.spec().lookups();
        Map<String, Recovered> recovered = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        String joins = IntStream.range(0, all.size())
                .mapToObj(i -> recover(all.get(i), "d" + i, recovered))
                .collect(Collectors.joining());
        table.spec().at().filter(at -> !recovered.containsKey(at)).ifPresent(intake.files()::require);
        intake.create(recovered.values().stream().map(Recovered::column).toList());
        List<FactSpec.Lookup> given = all.stream()
                .filter(lookup -> intake.files().has(lookup.column()))
                .toList();
        List<String> data = Sql.each(
                table.data(),
                field -> Optional.ofNullable(recovered.get(field.name()))
                                .map(Recovered::value)
                                .orElse(intake.value(field))
                        + " AS " + RowStore.byId(field));
        Relation rows = dated(
                table,
                Sql.concat(
                        data,
                        intake.select(given.stream()
                                .map(lookup -> table.field(lookup.column()))
                                .toList())),
                joins);
        Map<LocalDate, Long> dates = dates(rows);
        dates.putIfAbsent(intake.through(), 0L);
        Sql sql = Sql.parts().with("key", Table.names(table.key())).with("rows", rows);
        intake.refuseNullKeys(rows);
        intake.refuse(
                sql.text("SELECT $key, count(*) AS copies FROM $rows GROUP BY $key HAVING count(*) > 1"),
                Sql.concat(intake.feed().key(), List.of("rows")),
                "keys with more than one row",
                "Remove the copies from the old table, or add a column to `key`.");

        Lookups lookups = new Lookups(intake.workspace(), table);
        Engine engine = intake.engine();
        String keyed = "SELECT * FROM " + engine.stage("keyed", lookups.join(rows, engine.count(rows), all));
        for (FactSpec.Lookup lookup : given) {
            intake.note(
                    keyed + " WHERE " + lookups.misses(List.of(lookup)),
                    "facts for which the lookup finds another " + lookup.column());
        }
        table.store().delta(engine).insert(lookups.encode(keyed)).apply();
        return new Intake.Filled(table.store().liveRows(), dates);
    }

    /** Hand-written facts often hold only surrogate keys. Returns the join, if any, that finds what they stand for. */
    private String recover(FactSpec.Lookup lookup, String alias, Map<String, Recovered> recovered) {
        Workspace workspace = intake.workspace();
        FileRows files = intake.files();
        Table dimension = workspace.open(workspace.project().table(lookup.table()));
        if (!dimension.stored().exists()) {
            throw LalianException.usage(
                    "Import or load " + lookup.table() + " first: these facts are looked up in it.");
        }
        if (lookup.by().stream().allMatch(by -> files.has(by) || recovered.containsKey(by))) {
            return "";
        }
        if (!files.has(lookup.column())) {
            lookup.by().forEach(files::require);
        }
        boolean calendar = !(dimension instanceof HistoryTable);
        List<Field> key = calendar ? List.of(dimension.field(CalendarTable.DATE)) : dimension.key();
        for (int i = 0; i < key.size(); i++) {
            String by = lookup.by().get(i);
            Field field = key.get(i);
            Type type = intake.feed().column(by).flatMap(ColumnSpec::type).orElse(field.type());
            String value = alias + "." + RowStore.byId(field);
            if (!files.has(by) && !recovered.containsKey(by)) {
                recovered.put(
                        by,
                        new Recovered(
                                new Column(by, type),
                                field.type().isTime() && type.isTime()
                                        ? dimension.convert(value, field.type(), type)
                                        : intake.engine().dialect().cast(value, type)));
                intake.notes().add("took " + by + " from " + lookup.table() + ", as the files lack it");
            }
        }
        Sql sql = Sql.parts()
                .with("files", files.rows())
                .with("given", files.column(lookup.column()))
                .with("members", dimension.scan())
                .with("d", alias)
                .with("sk", dimension.column(dimension.surrogateKey().orElseThrow()));
        intake.refuse(
                sql.text(
                        "SELECT DISTINCT f.$given FROM $files f ANTI JOIN $members d ON d.$sk = f.$given WHERE f.$given > 0"),
                List.of(lookup.column()),
                "surrogate keys that " + lookup.table() + " doesn't hold",
                "Export the facts with " + String.join(", ", lookup.by()) + ", and import that.");
        return sql.text(" LEFT JOIN $members $d ON $d.$sk = f.$given");
    }

    /** The files' rows with {@code load_day}, which is the last date of the import if they have none. */
    private Relation dated(DatedTable table, List<String> columns, String joins) {
        Field date = table.loadDate();
        boolean given = intake.files().has(date.name());
        if (given) {
            intake.requireDates(date.name(), table.format());
        }
        String through = intake.engine().dialect().date(intake.through());
        Relation rows = intake.engine()
                .stage(
                        "dated",
                        Sql.of("SELECT $columns, $day AS load_day FROM $files f$joins")
                                .with("columns", columns)
                                .with("day", given ? table.format().decode(intake.value(date)) : through)
                                .with("files", intake.files().rows())
                                .with("joins", joins)
                                .text());
        intake.refuse(
                "SELECT DISTINCT load_day FROM " + rows + " WHERE load_day IS NULL OR load_day > " + through,
                List.of(date.name()),
                "rows with no date, or one after " + intake.through(),
                "Give --through the last date that the files cover.");
        return rows;
    }

    private Map<LocalDate, Long> dates(Relation rows) {
        Map<LocalDate, Long> dates = new TreeMap<>();
        intake.engine()
                .query(
                        "SELECT load_day, count(*) FROM " + rows + " GROUP BY load_day",
                        row -> dates.put((LocalDate) Objects.requireNonNull(row.value(0)), row.number(1)));
        return dates;
    }
}

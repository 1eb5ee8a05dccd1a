package io.lalian.hive.migrate;

import io.lalian.LalianException;
import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Relation;
import io.lalian.engine.Row;
import io.lalian.hive.CompareResult;
import io.lalian.hive.HiveFiles;
import io.lalian.plan.Workspace;
import io.lalian.project.CalendarSpec;
import io.lalian.project.FactSpec;
import io.lalian.project.HistorySpec;
import io.lalian.project.SliceSpec;
import io.lalian.project.TableSpec;
import io.lalian.sql.Column;
import io.lalian.sql.Sql;
import io.lalian.table.CalendarTable;
import io.lalian.warehouse.RowStore;
import io.lalian.warehouse.StoredTable;
import java.util.ArrayList;
import java.util.List;

/** Compares a table with the files of another job's table, as two bags of rows in the table's layout. */
public final class Comparer {
    private static final int SHOWN = 100;

    private final Engine engine;
    private final TableSpec spec;
    private final RowStore rows;
    private final FileRows files;
    private final List<String> notes = new ArrayList<>();

    private Comparer(Engine engine, TableSpec spec, RowStore rows, FileRows files) {
        this.engine = engine;
        this.spec = spec;
        this.rows = rows;
        this.files = files;
    }

    public static CompareResult compare(Workspace workspace, TableSpec spec, HiveFiles files) {
        StoredTable table = workspace.open(spec).stored();
        if (!table.exists()) {
            throw LalianException.usage("Cannot compare " + spec.name() + ": it has not been loaded or imported yet.");
        }
        RowStore rows = table.rows();
        List<Column> columns =
                rows.fieldsInOrderAdded().stream().map(rows::describe).toList();
        return new Comparer(workspace.engine(), spec, rows, FileRows.read(workspace, files, columns)).run();
    }

    private CompareResult run() {
        List<Field> compared = compared();
        List<String> columns = Sql.each(compared, rows::column);
        // Each distinct row, with how often either side holds it.
        Relation tally = engine.view(
                "tally",
                Sql.of("""
                        SELECT $columns, sum(in_table) AS in_table, sum(in_files) AS in_files
                        FROM (
                          SELECT $columns, 1 AS in_table, 0 AS in_files FROM $table
                          UNION ALL
                          SELECT $fileColumns, 0, 1 FROM $files
                        ) both_sides
                        WHERE $real
                        GROUP BY $columns""")
                        .with("columns", columns)
                        .with("table", rows.scan(engine, rows.files()))
                        .with("fileColumns", Sql.each(compared, field -> files.column(field.name())))
                        .with("files", files.rows())
                        .with("real", hasUnknownMember() ? Sql.any(Sql.each(columns, c -> c + " IS NOT NULL")) : "TRUE")
                        .text());
        Relation unequal = engine.stage("unequal", "SELECT * FROM " + tally + " WHERE in_table <> in_files");
        Row surplus = engine.row(Sql.of("""
                        SELECT sum(greatest(in_table - in_files, 0)), sum(greatest(in_files - in_table, 0))
                        FROM $unequal""").with("unequal", unequal).text());
        long tableRows = rows.liveRows() - (hasUnknownMember() ? 1 : 0);
        return new CompareResult(
                spec.name().toString(),
                Sql.each(compared, Field::name),
                tableRows - surplus.number(0),
                surplus.number(0),
                surplus.number(1),
                differences(unequal, columns),
                notes);
    }

    /** The columns that identify a row come first. */
    private List<Field> compared() {
        List<Field> compared = new ArrayList<>();
        for (String name : identifying()) {
            files.require(name);
            compared.add(rows.field(name).orElseThrow());
        }
        List<String> lacking = new ArrayList<>();
        for (Field field : rows.fields()) {
            if (compared.contains(field) || surrogateKeys().stream().anyMatch(field.name()::equalsIgnoreCase)) {
                continue;
            }
            if (files.has(field.name())) {
                compared.add(field);
            } else {
                lacking.add(field.name());
            }
        }
        note("not compared, as the files lack them: ", lacking);
        note(
                "not compared, as the table lacks them: ",
                files.names().stream()
                        .filter(name -> rows.field(name).isEmpty())
                        .toList());
        if (compared.isEmpty()) {
            throw LalianException.data(files.origin() + " has no column of " + spec.name() + ".");
        }
        return compared;
    }

    private List<String> identifying() {
        if (spec instanceof HistorySpec history) {
            return Sql.concat(
                    history.feed().key(),
                    List.of(history.layout().validFrom(), history.layout().validTo()));
        } else if (spec instanceof SliceSpec slice) {
            return List.of(slice.layout().loadDate());
        }
        return spec instanceof FactSpec fact ? fact.feed().key() : List.of();
    }

    private List<String> surrogateKeys() {
        if (spec instanceof HistorySpec history) {
            return history.surrogateKey().stream().toList();
        } else if (spec instanceof FactSpec fact) {
            return Sql.each(fact.lookups(), FactSpec.Lookup::column);
        }
        return spec instanceof CalendarSpec ? List.of(CalendarTable.KEY) : List.of();
    }

    /** That row holds nothing but its surrogate key. */
    private boolean hasUnknownMember() {
        return !(spec instanceof FactSpec) && !surrogateKeys().isEmpty();
    }

    private List<CompareResult.Difference> differences(Relation unequal, List<String> columns) {
        String sql = Sql.of("SELECT $columns, in_table - in_files FROM $unequal ORDER BY $order LIMIT $shown")
                .with("columns", columns)
                .with("unequal", unequal)
                .with("order", Sql.each(columns, column -> column + " NULLS LAST"))
                .with("shown", SHOWN)
                .text();
        return engine.rows(sql).stream()
                .map(row -> {
                    long surplus = row.number(columns.size());
                    return new CompareResult.Difference(
                            surplus > 0 ? CompareResult.Side.TABLE : CompareResult.Side.FILES,
                            Math.abs(surplus),
                            new Row(row.values().subList(0, columns.size())));
                })
                .toList();
    }

    private void note(String reason, List<String> columns) {
        if (!columns.isEmpty()) {
            notes.add(reason + String.join(", ", columns));
        }
    }
}

package io.lalian.hive.migrate;

import io.lalian.LalianException;
import io.lalian.LoadRequest;
import io.lalian.hive.HiveFiles;
import io.lalian.hive.ImportResult;
import io.lalian.hive.publish.Publisher;
import io.lalian.plan.Evolution;
import io.lalian.plan.Job;
import io.lalian.plan.Workspace;
import io.lalian.plan.fact.FactPlan;
import io.lalian.plan.history.HistoryPlan;
import io.lalian.project.ColumnSpec;
import io.lalian.project.FedSpec;
import io.lalian.project.HistorySpec;
import io.lalian.project.TableSpec;
import io.lalian.sql.Column;
import io.lalian.table.FactTable;
import io.lalian.table.HistoryTable;
import io.lalian.table.SliceTable;
import io.lalian.table.Table;
import io.lalian.warehouse.Run;
import io.lalian.warehouse.TableState;
import io.lalian.warehouse.TableState.LoadedDate;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Adopts a table that another job has kept, from its files, in one commit. */
public final class Importer {
    private Importer() {}

    /**
     * The caller holds the table's lock.
     *
     * @param through the last date that the files cover
     */
    public static ImportResult adopt(Workspace workspace, TableSpec spec, HiveFiles files, LocalDate through) {
        Table table = workspace.open(spec);
        if (!(spec instanceof FedSpec fed)) {
            throw LalianException.usage("Cannot import " + spec.name() + ": a calendar is made by `lalian load`.");
        }
        if (table.stored().exists()) {
            throw LalianException.usage("Cannot import " + spec.name()
                    + ": it has already been loaded or imported. Take that back with `lalian undo`, or import into a"
                    + " table of a new name.");
        }
        if (through.isAfter(workspace.today())) {
            throw LalianException.usage("Cannot import through " + through + ": that date is in the future, and no"
                    + " date up to it could be loaded. Give --through the last date that the files cover.");
        }
        Evolution evolution = new Evolution(table);
        Intake intake = new Intake(
                workspace,
                evolution,
                FileRows.read(workspace, files, declared(table, fed)),
                through,
                new ArrayList<>());
        Job job = new Job(workspace, LoadRequest.catchUp(), new TreeSet<>(), evolution);
        Intake.Filled filled;
        SortedMap<Integer, String> derived = new TreeMap<>();
        if (table instanceof HistoryTable history) {
            filled = new VersionImport(intake, history).run();
            derived = new HistoryPlan(job, history).derived();
        } else if (table instanceof FactTable facts) {
            filled = new DatedImport(intake).facts(facts);
            derived = new FactPlan(job, facts).derived();
        } else {
            filled = new DatedImport(intake).slice((SliceTable) table);
        }

        Run run = Run.start(workspace.clock());
        NavigableMap<LocalDate, LoadedDate> dates = new TreeMap<>();
        filled.dates().forEach((date, rows) -> dates.put(date, new LoadedDate("", run.id(), rows, 0)));
        TableState state = new TableState(
                Optional.of(table.definition()),
                run.id(),
                dates,
                Optional.empty(),
                evolution.columns(),
                derived,
                Optional.of(through));
        table.stored().commit(state, run, List.of(through));
        if (spec.publish().isPresent()) {
            intake.notes().addAll(Publisher.publish(workspace, spec).notes());
        }
        return new ImportResult(spec.name().toString(), filled.rows(), through, List.copyOf(intake.notes()));
    }

    /** The columns whose types the project file decides, in the table's order. */
    private static List<Column> declared(Table table, FedSpec spec) {
        List<Column> data = spec.feed().columns().stream()
                .filter(column -> !column.exclude())
                .flatMap(column -> column.type().map(type -> new Column(column.name(), type)).stream())
                .toList();
        List<Column> columns = new ArrayList<>(table.columns(data));
        if (spec instanceof HistorySpec history
                && !history.dateGrain()
                && spec.feed()
                        .changedAt()
                        .filter(name -> spec.feed()
                                .column(name)
                                .flatMap(ColumnSpec::type)
                                .isEmpty())
                        .isPresent()) {
            // Validity has the type of changed_at, which only the files can tell.
            List<String> validity =
                    List.of(history.layout().validFrom(), history.layout().validTo());
            columns.removeIf(column -> validity.contains(column.name()));
        }
        return columns;
    }
}

package io.lalian.load;

import io.lalian.LalianException;
import io.lalian.LoadRequest;
import io.lalian.UndoResult;
import io.lalian.hive.publish.Publisher;
import io.lalian.plan.Workspace;
import io.lalian.project.TableName;
import io.lalian.project.TableSpec;
import io.lalian.warehouse.Run;
import io.lalian.warehouse.StoredTable;
import io.lalian.warehouse.UndoPoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes back the last run that changed any of some tables, with a new commit to each. */
public record Undo(Workspace workspace, List<String> tables) {
    /** What {@link #run} would take back. */
    public UndoResult preview() {
        return new UndoResult(lastRun().stream().map(Undo::describe).toList(), List.of());
    }

    public UndoResult run() {
        List<UndoResult.Undone> undone = new ArrayList<>();
        for (StoredTable seen : lastRun()) {
            undone.add(new Turn(workspace, seen.name()).take(table -> {
                if (table.undoPoints().isEmpty()
                        || !last(table).run().equals(last(seen).run())) {
                    throw LalianException.retry(
                            "Another run changed " + table.name()
                                    + " while the undo was waiting. Look at `lalian undo --dry-run` again.",
                            null);
                }
                UndoResult.Undone result = describe(table);
                table.undo();
                TableSpec spec = workspace.project().table(table.name());
                if (spec.publish().isPresent()) {
                    Publisher.publish(workspace, spec);
                }
                return result;
            }));
        }
        return new UndoResult(undone, new Loader(workspace, LoadRequest.catchUp()).repair());
    }

    /** The tables that the run changed, dependent ones first, so that an interrupted undo leaves no dangling fact. */
    private List<StoredTable> lastRun() {
        List<TableSpec> named = workspace.project().select(tables);
        Set<TableName> reached = new HashSet<>();
        List<StoredTable> undoable = new ArrayList<>();
        for (TableSpec spec : workspace.project().tables()) {
            // What a table took from another goes with it.
            if (named.contains(spec)
                    || spec.upstream().filter(reached::contains).isPresent()) {
                reached.add(spec.name());
                undoable.add(0, workspace.warehouse().table(spec.name()));
            }
        }
        undoable.removeIf(table -> table.undoPoints().isEmpty());
        Optional<Run> run = undoable.stream()
                .filter(table -> named.contains(workspace.project().table(table.name())))
                .map(Undo::last)
                .max(Comparator.comparingLong(UndoPoint::committedMillis))
                .map(UndoPoint::run);
        return undoable.stream()
                .filter(table -> run.equals(Optional.of(last(table).run())))
                .toList();
    }

    private static UndoResult.Undone describe(StoredTable table) {
        UndoPoint point = last(table);
        return new UndoResult.Undone(
                table.name().toString(),
                point.run().started(),
                point.dates(),
                table.rows().liveRows(),
                table.rowsAt(point).liveRows());
    }

    private static UndoPoint last(StoredTable table) {
        List<UndoPoint> points = table.undoPoints();
        return points.get(points.size() - 1);
    }
}

package io.lalian.load;

import io.lalian.Progress;
import io.lalian.plan.Workspace;
import io.lalian.project.TableName;
import io.lalian.warehouse.StoredTable;
import io.lalian.warehouse.TableLock;
import io.lalian.warehouse.Warehouse;
import java.util.function.Function;

/** Runs work that changes a table: under its lock, after the housekeeping, and leaving nothing behind if it fails. */
public record Turn(Workspace workspace, TableName table) {
    /** Expired files are looked for every so many commits, because that reads all retained manifests. */
    private static final int SWEEP_EVERY = 5;

    public <T> T take(Function<StoredTable, T> work) {
        Warehouse warehouse = workspace.warehouse();
        try (TableLock lock = warehouse.lock(
                table, () -> workspace.progress().step(table.toString(), Progress.Phase.WAITING, 0, 0, 0))) {
            StoredTable stored = warehouse.claim(table);
            if (stored.moved()) {
                stored.relocate(workspace.engine());
                stored = warehouse.table(table);
            }
            // Before the work, not after it, so that a query that began just before the last commit can finish.
            if (lock.wasInterrupted() || stored.commits() % SWEEP_EVERY == SWEEP_EVERY - 1) {
                warehouse.sweep(table, workspace.clock().instant());
            }
            try {
                T result = work.apply(stored);
                lock.finished();
                return result;
            } catch (RuntimeException failure) {
                try {
                    warehouse.sweep(table, workspace.clock().instant());
                } catch (RuntimeException alsoFailed) {
                    failure.addSuppressed(alsoFailed);
                }
                throw failure;
            }
        } finally {
            workspace.engine().release();
        }
    }
}

package io.lalian.plan;

import io.lalian.Progress;
import io.lalian.engine.Engine;
import io.lalian.project.Project;
import io.lalian.project.TableSpec;
import io.lalian.table.Table;
import io.lalian.warehouse.StoredTable;
import io.lalian.warehouse.Warehouse;
import java.time.Clock;
import java.time.LocalDate;

/** What every operation works with. */
public record Workspace(Project project, Warehouse warehouse, Engine engine, Clock clock, Progress progress) {
    /** A table as it is now. */
    public Table open(TableSpec spec) {
        return open(spec, warehouse.table(spec.name()));
    }

    public Table open(TableSpec spec, StoredTable stored) {
        return Table.of(spec, stored, engine, warehouse.zone());
    }

    /** Today, in the warehouse's zone. */
    public LocalDate today() {
        return LocalDate.ofInstant(clock.instant(), warehouse.zone());
    }
}

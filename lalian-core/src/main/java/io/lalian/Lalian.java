package io.lalian;

import io.lalian.check.Check;
import io.lalian.check.CheckResult;
import io.lalian.engine.Engine;
import io.lalian.engine.EngineProvider;
import io.lalian.engine.Row;
import io.lalian.engine.RowHandler;
import io.lalian.hive.CompareResult;
import io.lalian.hive.HiveFiles;
import io.lalian.hive.ImportResult;
import io.lalian.hive.PublishResult;
import io.lalian.hive.migrate.Comparer;
import io.lalian.hive.migrate.Importer;
import io.lalian.hive.publish.Publisher;
import io.lalian.inspect.Inspect;
import io.lalian.inspect.KeyHistory;
import io.lalian.inspect.TableDiff;
import io.lalian.inspect.TableStatus;
import io.lalian.load.Failures;
import io.lalian.load.Loader;
import io.lalian.load.Turn;
import io.lalian.load.Undo;
import io.lalian.plan.Workspace;
import io.lalian.project.Project;
import io.lalian.project.ProjectFile;
import io.lalian.project.TableSpec;
import io.lalian.report.ReportPage;
import io.lalian.table.Query;
import io.lalian.warehouse.Warehouse;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A project, open for work: the Java API that the command line is a shell over.
 *
 * <pre>{@code
 * try (Lalian lalian = Lalian.open(Path.of("my-project"))) {
 *     lalian.load(LoadRequest.catchUp()).orThrow();
 * }
 * }</pre>
 *
 * <p>Failures are {@link LalianException}s. Lists of tables take names or globs, and an empty one means all tables. An
 * instance is for one thread at a time; any number of instances and processes may share a warehouse.
 */
public final class Lalian implements AutoCloseable {
    private final Workspace workspace;
    private final Runnable closeEngine;

    private Lalian(Workspace workspace, Runnable closeEngine) {
        this.workspace = workspace;
        this.closeEngine = closeEngine;
    }

    /** Opens the project whose {@code lalian.yaml} is in this folder, on the embedded engine. */
    public static Lalian open(Path folder) {
        return builder(folder).open();
    }

    public static Builder builder(Path folder) {
        return new Builder(folder);
    }

    public Project project() {
        return workspace.project();
    }

    /** Today, in the warehouse's zone. */
    public LocalDate today() {
        return perform(workspace::today);
    }

    /** Loads tables in dependency order. A table's failure is in the result: see {@link LoadResult#orThrow}. */
    public LoadResult load(LoadRequest request) {
        return perform(() -> new Loader(workspace, request).load());
    }

    /** Takes back the last run that changed any of these tables. */
    public UndoResult undo(List<String> tables) {
        return perform(new Undo(workspace, tables)::run);
    }

    /** What {@link #undo} would take back. */
    public UndoResult previewUndo(List<String> tables) {
        return perform(new Undo(workspace, tables)::preview);
    }

    /** Streams the result of read-only SQL. With {@code asOf}, history and slice tables are as of that date. */
    public void query(String sql, Optional<LocalDate> asOf, RowHandler handler) {
        perform(() -> {
            new Query(workspace.project(), workspace.warehouse(), workspace.engine()).run(sql, asOf, handler);
            return handler;
        });
    }

    /** All rows of read-only SQL. */
    public List<Row> query(String sql) {
        List<Row> rows = new ArrayList<>();
        query(sql, Optional.empty(), rows::add);
        return rows;
    }

    /** The versions of one key of a history table. {@code key} holds the text of a value for each key column. */
    public KeyHistory history(String table, List<String> key) {
        return perform(() -> new Inspect(workspace).history(table, key));
    }

    /** How a history table differs between two dates. It counts all keys, and lists the first {@code limit}. */
    public TableDiff diff(String table, LocalDate from, LocalDate to, int limit) {
        return perform(() -> new Inspect(workspace).diff(table, from, to, limit));
    }

    /** Each table's dates, gaps, cursor, rejects and size. */
    public List<TableStatus> status(List<String> tables) {
        return perform(() -> new Inspect(workspace).status(tables));
    }

    /** Tests the invariants of stored tables, and changes nothing. */
    public CheckResult check(List<String> tables) {
        return perform(() -> Check.run(workspace, tables));
    }

    /** A self-contained HTML page about the tables. */
    public String report(List<String> tables) {
        return perform(() -> ReportPage.html(workspace, tables));
    }

    /** Fills a table that was never loaded from another job's files, which cover the dates up to {@code through}. */
    public ImportResult importTable(String table, HiveFiles files, LocalDate through) {
        TableSpec spec = project().table(table);
        return inTurn(spec, () -> Importer.adopt(workspace, spec, files, through));
    }

    /** How a table's rows differ from those in another job's files. */
    public CompareResult compare(String table, HiveFiles files) {
        return perform(() -> Comparer.compare(workspace, project().table(table), files));
    }

    /** Brings the plain Hive copies of tables up to date, as each load does. */
    public List<PublishResult> publish(List<String> tables) {
        return Publisher.published(project().select(tables)).stream()
                .map(spec -> inTurn(spec, () -> Publisher.publish(workspace, spec)))
                .toList();
    }

    @Override
    public void close() {
        try {
            workspace.warehouse().close();
        } finally {
            closeEngine.run();
        }
    }

    private <T> T inTurn(TableSpec spec, Supplier<T> change) {
        return perform(() -> new Turn(workspace, spec.name()).take(table -> change.get()));
    }

    private <T> T perform(Supplier<T> operation) {
        try {
            return Failures.explained(operation);
        } finally {
            workspace.engine().release();
        }
    }

    /** Chooses the engine, the clock and who hears of progress. */
    public static final class Builder {
        private final Path folder;
        private String engineName = "duckdb";
        private @Nullable Engine shared;
        private Clock clock = Clock.system(ZoneId.systemDefault());
        private Progress progress = Progress.NONE;

        private Builder(Path folder) {
            this.folder = folder;
        }

        /** {@code duckdb} or {@code spark}, whose module must be on the class path. */
        public Builder engine(String name) {
            engineName = name;
            shared = null;
            return this;
        }

        /** An engine that is already running, and that the caller closes. */
        public Builder engine(Engine engine) {
            shared = engine;
            return this;
        }

        /** Gives today's date, and the zone of a new warehouse whose project names none. */
        public Builder clock(Clock other) {
            clock = other;
            return this;
        }

        public Builder progress(Progress listener) {
            progress = listener;
            return this;
        }

        public Lalian open() {
            Project project = ProjectFile.read(folder);
            Engine engine =
                    shared != null ? shared : EngineProvider.named(engineName).start(project.memory());
            Runnable closeEngine = shared != null ? () -> {} : engine::close;
            try {
                return new Lalian(
                        new Workspace(
                                project,
                                new Warehouse(project, engine.storage(), clock.getZone()),
                                engine,
                                clock,
                                progress),
                        closeEngine);
            } catch (RuntimeException e) {
                closeEngine.run();
                throw e;
            }
        }
    }
}

package io.lalian.load;

import io.lalian.Counts;
import io.lalian.LalianException;
import io.lalian.LoadRequest;
import io.lalian.LoadResult;
import io.lalian.TableLoad;
import io.lalian.plan.Workspace;
import io.lalian.project.FactSpec;
import io.lalian.project.TableName;
import io.lalian.project.TableSpec;
import io.lalian.warehouse.Run;
import io.lalian.warehouse.StoredTable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A {@code load}: the chosen tables in dependency order, and every fact that these leave stale. */
public final class Loader {
    private final Workspace workspace;
    private final LoadRequest request;
    private final Run run;

    public Loader(Workspace workspace, LoadRequest request) {
        this.workspace = workspace;
        this.request = request;
        this.run = Run.start(workspace.clock());
        if (request.dates() instanceof LoadRequest.Range range && range.to().isBefore(range.from())) {
            throw LalianException.usage(
                    "The range ends on " + range.to() + ", before it starts on " + range.from() + ".");
        }
    }

    public LoadResult load() {
        return new LoadResult(
                visit(workspace.project().select(request.tables()), TableLoader.Purpose.RUN),
                workspace.project().warehouse());
    }

    /** Re-keys the facts that an undo has left stale. */
    List<TableLoad> repair() {
        return visit(List.of(), TableLoader.Purpose.REPAIR);
    }

    private List<TableLoad> visit(List<TableSpec> chosen, TableLoader.Purpose purpose) {
        Map<TableName, TableLoad> loads = new LinkedHashMap<>();
        for (TableSpec spec : workspace.project().tables()) {
            Optional<TableLoad> load = chosen.contains(spec) ? Optional.of(loadAfter(loads, spec)) : Optional.empty();
            boolean idle = load.filter(done -> done.outcome() != TableLoad.Outcome.SKIPPED)
                    .isEmpty();
            if (idle && spec instanceof FactSpec facts && !facts.lookups().isEmpty()) {
                TableLoad rekeyed = attempt(spec, loader -> loader.exists() && loader.refresh(purpose));
                load = load.or(() -> Optional.of(rekeyed)
                        .filter(done -> done.outcome() != TableLoad.Outcome.UP_TO_DATE
                                || done.failure().isPresent()));
            }
            load.ifPresent(done -> {
                loads.put(spec.name(), done);
                workspace.progress().finished(done);
            });
        }
        return List.copyOf(loads.values());
    }

    /** Loads a table, unless what became of those before it stands in the way. */
    private TableLoad loadAfter(Map<TableName, TableLoad> earlier, TableSpec spec) {
        for (TableName needed : spec.dependencies()) {
            if (earlier.get(needed) != null && !earlier.get(needed).outcome().succeeded()) {
                return ended(
                        spec,
                        TableLoad.Outcome.SKIPPED,
                        LalianException.data("Skipped, because " + needed + " was not loaded."),
                        Duration.ZERO);
            }
        }
        return spec.upstream()
                .map(earlier::get)
                .filter(source -> request.has(LoadRequest.Flag.DRY_RUN) && source.outcome() == TableLoad.Outcome.LOADED)
                .map(source -> new TableLoad(
                        spec.name().toString(),
                        TableLoad.Outcome.LOADED,
                        source.dates(),
                        List.of(),
                        Counts.NONE,
                        List.of("Not counted, because its source " + source.table() + " would change first."),
                        Optional.empty(),
                        Duration.ZERO))
                .orElseGet(() -> attempt(spec, TableLoader::load));
    }

    private TableLoad attempt(TableSpec spec, Predicate<TableLoader> work) {
        long start = System.nanoTime();
        Function<StoredTable, TableLoad> load = stored -> {
            TableLoader loader = new TableLoader(workspace, workspace.open(spec, stored), request, run);
            TableLoad.Outcome outcome = work.test(loader) ? TableLoad.Outcome.LOADED : TableLoad.Outcome.UP_TO_DATE;
            Optional<LalianException> unpublished = loader.publish();
            return loader.result(outcome, unpublished, Duration.ofNanos(System.nanoTime() - start));
        };
        try {
            return Failures.explained(() -> request.has(LoadRequest.Flag.DRY_RUN)
                    ? load.apply(workspace.warehouse().table(spec.name()))
                    : new Turn(workspace, spec.name()).take(load));
        } catch (LalianException failure) {
            return ended(spec, TableLoad.Outcome.FAILED, failure, Duration.ofNanos(System.nanoTime() - start));
        } finally {
            workspace.engine().release();
        }
    }

    private static TableLoad ended(TableSpec spec, TableLoad.Outcome outcome, LalianException failure, Duration time) {
        return new TableLoad(
                spec.name().toString(),
                outcome,
                List.of(),
                List.of(),
                Counts.NONE,
                List.of(),
                Optional.of(failure),
                time);
    }
}

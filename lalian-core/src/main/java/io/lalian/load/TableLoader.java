package io.lalian.load;

import io.lalian.Counts;
import io.lalian.LalianException;
import io.lalian.LoadRequest;
import io.lalian.Progress;
import io.lalian.TableLoad;
import io.lalian.hive.publish.Publisher;
import io.lalian.plan.CalendarPlan;
import io.lalian.plan.Evolution;
import io.lalian.plan.Job;
import io.lalian.plan.Plan;
import io.lalian.plan.SlicePlan;
import io.lalian.plan.Workspace;
import io.lalian.plan.fact.FactPlan;
import io.lalian.plan.history.HistoryPlan;
import io.lalian.project.FedSpec;
import io.lalian.project.Mode;
import io.lalian.source.Extract;
import io.lalian.table.CalendarTable;
import io.lalian.table.FactTable;
import io.lalian.table.HistoryTable;
import io.lalian.table.SliceTable;
import io.lalian.table.Table;
import io.lalian.warehouse.Run;
import io.lalian.warehouse.TableState;
import io.lalian.warehouse.TableState.LoadedDate;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** One table's load, from its source to its one commit. The caller holds the table's lock. */
final class TableLoader {
    /** Whether a load can be undone, or is itself part of an undo. */
    enum Purpose {
        RUN,
        REPAIR
    }

    private final Workspace workspace;
    private final Table table;
    private final LoadRequest request;
    private final Run run;
    private final NavigableMap<LocalDate, Extract> extracts = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();
    private Schedule schedule = Schedule.NOTHING;
    private Optional<String> cursor;
    private Counts counts = Counts.NONE;

    TableLoader(Workspace workspace, Table table, LoadRequest request, Run run) {
        this.workspace = workspace;
        this.table = table;
        this.request = request;
        this.run = run;
        this.cursor = table.state().cursor();
    }

    /** Loads the dates that the request asks for, and returns whether anything changed. */
    boolean load() {
        if (!(table.spec() instanceof FedSpec spec)) {
            return refresh(Purpose.RUN);
        }
        Feeder feeder = new Feeder(workspace, spec, request);
        schedule = Schedule.of(workspace, table, request.dates(), feeder);
        if (request.has(LoadRequest.Flag.FULL)
                && spec.mode() == Mode.CHANGES
                && spec.feed().source().dated()) {
            notes.add("--full deletes nothing here, because a dated source of changes does not hold every key.");
        }
        Job job = job();
        Plan plan = plan(job);
        for (LocalDate date : schedule.dates().keySet()) {
            step(Progress.Phase.READING);
            Extract extract = feeder.read(date, cursor);
            if (extract.columns().isEmpty() && !job.evolution().created()) {
                if (spec.mode() == Mode.FULL && !request.has(LoadRequest.Flag.ALLOW_DELETES)) {
                    throw LalianException.data(
                            extract.origin() + " is empty. If that is right, load with --allow-deletes.");
                }
                notes.add(extract.origin() + " has no columns to start the table with, so " + date
                        + " is left for a later load.");
                continue;
            }
            step(Progress.Phase.COMPARING);
            plan.accept(feeder.withDeletions(table, job.evolution().accept(date, extract)));
            extracts.put(date, extract);
            cursor = extract.cursor();
            notes.addAll(extract.notes());
            extract.rejects()
                    .filter(rejects -> rejects.count() > 0)
                    .ifPresent(rejects -> notes.add(rejects.count() + (rejects.count() == 1 ? " row" : " rows") + " of "
                            + date + " rejected" + (rejects.file().isEmpty() ? "." : ": see " + rejects.file())));
        }
        job.evolution().requireDeclaredColumns();
        return job.evolution().created() && finish(job, plan, Purpose.RUN);
    }

    /**
     * Also when nothing has changed, because that finishes an interrupted publish. The table is committed by now, so a
     * failure is returned, and stops no other table.
     */
    Optional<LalianException> publish() {
        if (table.spec().publish().isPresent() && !request.has(LoadRequest.Flag.DRY_RUN)) {
            step(Progress.Phase.PUBLISHING);
            try {
                notes.addAll(Failures.explained(() -> Publisher.publish(workspace, table.spec()))
                        .notes());
            } catch (LalianException e) {
                return Optional.of(e);
            }
        }
        return Optional.empty();
    }

    boolean exists() {
        return table.stored().exists();
    }

    /** Reads no source, and brings up to date what the table derives: a calendar's days, or a fact's keys. */
    boolean refresh(Purpose purpose) {
        Job job = job();
        return finish(job, plan(job), purpose);
    }

    TableLoad result(TableLoad.Outcome outcome, Optional<LalianException> failure, Duration time) {
        return new TableLoad(
                table.spec().name().toString(),
                outcome,
                List.copyOf(extracts.keySet()),
                schedule.missing(),
                counts,
                notes,
                failure,
                time);
    }

    private boolean finish(Job job, Plan plan, Purpose purpose) {
        TableState before = table.state();
        Plan.Outcome outcome = plan.finish();
        notes.addAll(job.evolution().notes());
        counts = outcome.counts()
                .plus(new Counts(
                        0,
                        0,
                        0,
                        0,
                        0,
                        extracts.values().stream()
                                .mapToLong(TableLoader::rejected)
                                .sum(),
                        0));
        NavigableMap<LocalDate, LoadedDate> dates = new TreeMap<>(before.dates());
        extracts.forEach((date, extract) -> dates.put(
                date,
                new LoadedDate(
                        extract.signature().isEmpty() ? schedule.dates().getOrDefault(date, "") : extract.signature(),
                        Optional.ofNullable(before.dates().get(date))
                                .filter(loaded -> !outcome.changed())
                                .map(LoadedDate::revision)
                                .orElse(run.id()),
                        extract.count(),
                        rejected(extract))));
        // So that the tables which this one feeds read those dates again.
        plan.reachedBack()
                .ifPresent(first -> dates.tailMap(first)
                        .replaceAll((date, loaded) ->
                                new LoadedDate(loaded.signature(), run.id(), loaded.rows(), loaded.rejected())));
        TableState after = new TableState(
                Optional.of(table.definition()),
                outcome.changed() ? run.id() : before.revision(),
                dates,
                cursor,
                job.evolution().columns(),
                plan.derived(),
                before.importedThrough());
        boolean changed = outcome.changed()
                || table.store().changed()
                || dates.size() > before.dates().size()
                || !cursor.equals(before.cursor());
        if (job.writes() && (changed || !after.equals(before))) {
            step(Progress.Phase.COMMITTING);
            extracts.values().forEach(extract -> extract.verify().run());
            if (changed && purpose == Purpose.RUN) {
                table.stored().commit(after, run, List.copyOf(extracts.keySet()));
            } else {
                table.stored().amend(after);
            }
        }
        return changed;
    }

    private Job job() {
        table.stored().requireOwnRows(workspace.engine());
        return new Job(workspace, request, schedule.dates().navigableKeySet(), new Evolution(table));
    }

    private Plan plan(Job job) {
        if (table instanceof HistoryTable history) {
            return new HistoryPlan(job, history);
        } else if (table instanceof SliceTable slice) {
            return new SlicePlan(job, slice);
        } else if (table instanceof FactTable facts) {
            return new FactPlan(job, facts);
        }
        return new CalendarPlan(job, (CalendarTable) table);
    }

    private void step(Progress.Phase phase) {
        workspace
                .progress()
                .step(
                        table.spec().name().toString(),
                        phase,
                        extracts.size(),
                        schedule.dates().size(),
                        extracts.values().stream().mapToLong(Extract::count).sum());
    }

    private static long rejected(Extract extract) {
        return extract.rejects().map(Extract.Rejects::count).orElse(0L);
    }
}

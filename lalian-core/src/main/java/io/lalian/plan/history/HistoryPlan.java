package io.lalian.plan.history;

import io.lalian.Counts;
import io.lalian.LalianException;
import io.lalian.Progress;
import io.lalian.engine.Relation;
import io.lalian.plan.Delivery;
import io.lalian.plan.Job;
import io.lalian.plan.Plan;
import io.lalian.project.Mode;
import io.lalian.table.HistoryTable;
import io.lalian.warehouse.RowStore;
import java.time.LocalDate;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Every load of a history table is find, rebuild, commit. {@link FullFind} or {@link ChangesFind} finds the keys about
 * which the source says something new, and gives all that is known of them as events. {@link Timeline} rebuilds their
 * versions from these, and {@link VersionWriter} writes the difference from the stored ones.
 */
public final class HistoryPlan implements Plan {
    private final Job job;
    private final HistoryTable table;
    private final Policies policies;
    private final Find find;
    private long lastRows;

    public HistoryPlan(Job job, HistoryTable table) {
        this.job = job;
        this.table = table;
        this.policies = new Policies(table, job.evolution().columns());
        this.find = table.spec().mode() == Mode.FULL
                ? new FullFind(job, table, policies)
                : new ChangesFind(job, table, policies);
    }

    @Override
    public void accept(Delivery delivery) {
        if (!delivery.date().isBefore(table.validity().openDate())) {
            throw LalianException.usage("Cannot load " + delivery.date() + ": the table's open_end is "
                    + table.validity().openDate() + ", and dates must lie before it.");
        }
        policies.follow();
        lastRows = find.accept(delivery);
    }

    @Override
    public Outcome finish() {
        policies.follow();
        int dates = job.dates().size();
        job.workspace()
                .progress()
                .step(table.spec().name().toString(), Progress.Phase.REBUILDING, dates, dates, lastRows);
        VersionWriter writer = new VersionWriter(table, policies);
        // When a derived column is new, every key must be rebuilt to fill it.
        boolean underived = table.stored().exists()
                && !table.state().derived().entrySet().containsAll(derived().entrySet());
        Found found = underived ? find.allKeys() : find.changedKeys();
        Timeline timeline = new Timeline(table, policies);
        Counts newcomers = found.newcomers().map(writer::addFirstVersions).orElse(Counts.NONE);
        Optional<Relation> rebuilt =
                found.rebuild().map(keys -> writer.edits(keys.stored(), timeline.versions(keys.events())));
        Counts counts = newcomers.plus(writer.replace(
                Stream.concat(found.successions().stream(), rebuilt.stream()).toList()));
        find.guard(counts);
        if (job.writes()) {
            writer.apply();
            find.written();
        }
        long touched = counts.added() + counts.changed() + counts.overwritten();
        return new Outcome(
                counts.plus(new Counts(0, 0, 0, 0, Math.max(0, lastRows - touched), 0, 0)),
                found.companionChanged() || touched + counts.closed() > 0);
    }

    @Override
    public Optional<LocalDate> reachedBack() {
        return find.reachedBack();
    }

    @Override
    public SortedMap<Integer, String> derived() {
        SortedMap<Integer, String> derived = new TreeMap<>();
        table.previous().forEach(column -> derived.put(column.field().id(), "previous " + RowStore.byId(column.of())));
        table.current().forEach(column -> derived.put(column.field().id(), "current " + RowStore.byId(column.of())));
        table.spec()
                .surrogateKey()
                .ifPresent(name -> derived.put(table.field(name).id(), "surrogate key"));
        return derived;
    }
}

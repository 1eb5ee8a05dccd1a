package io.lalian.plan.history;

import io.lalian.engine.Engine;
import io.lalian.engine.Relation;
import io.lalian.plan.Delivery;
import io.lalian.plan.Duplicates;
import io.lalian.plan.Job;
import io.lalian.plan.Pile;
import io.lalian.sql.Sql;
import io.lalian.table.HistoryTable;
import io.lalian.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the keys whose row in a full source differs from what held before, with one {@link Comparison} for each date. */
final class FullFind implements Find {
    private final Job job;
    private final HistoryTable table;

    private final Engine engine;
    private final LoadCalendar calendar;
    private final Sides.Chooser sides;
    private final StoredVersions stored;
    private final Pile differences;
    private final Rejections rejections;

    /** The first date of a first load, all of which is new. */
    private @Nullable Delivery first;

    private @Nullable Delivery previous;

    /** The differences of a nightly load, which are kept apart from the {@link #differences} until they are needed. */
    private Optional<Successors> successors = Optional.empty();

    FullFind(Job job, HistoryTable table, Policies policies) {
        this.job = job;
        this.table = table;

        this.engine = job.engine();
        this.calendar = new LoadCalendar(table.state().dates().navigableKeySet(), job.dates());
        this.sides = new Sides.Chooser(job, table, policies, calendar);
        this.stored = new StoredVersions(table, policies, calendar);
        this.differences = new Pile(table, "load_day", "present");
        this.rejections = new Rejections(job, table);
    }

    @Override
    public long accept(Delivery delivery) {
        job.guardEmpty(delivery);
        Delivery source;
        if (previous == null && table.state().dates().isEmpty()) {
            source = unique(delivery);
            first = source;
        } else {
            source = compare(delivery);
        }
        rejections.accept(source);
        if (previous != null && !previous.equals(first)) {
            engine.drop(previous.source());
        }
        previous = source;
        return source.count();
    }

    @Override
    public Found changedKeys() {
        Optional<Successors> rest = successors.map(Successors::rest);
        rest.ifPresent(keys -> differences.add(keys.rows(), table.data()));
        List<Relation> spoken = Stream.concat(differences().stream(), rejections.ofThisLoad().stream())
                .toList();
        String key = String.join(", ", Table.names(table.key()));
        Optional<Relation> keys = spoken.isEmpty()
                ? Optional.empty()
                : Optional.of(engine.stage(
                        "changed_keys", "SELECT DISTINCT " + key + " FROM " + Sql.unionOf(spoken, key) + " all_keys"));
        Optional<Found.Newcomers> newcomers = Optional.ofNullable(first).map(delivery -> splitFirst(delivery, keys));
        Optional<Found.Rebuild> rebuild =
                keys.map(changed -> rebuild(stored.of(changed, differences(), rest.map(Successors::open))));
        return new Found(newcomers, successors.flatMap(Successors::edits), rebuild, rejections.record());
    }

    @Override
    public Found allKeys() {
        successors.ifPresent(keys -> differences.add(keys.rows(), table.data()));
        return Found.of(Optional.of(rebuild(stored.ofAllKeys())), rejections.record());
    }

    @Override
    public void written() {
        sides.prepare();
    }

    /** Keeps a date's differences, and returns its rows with each key once. */
    private Delivery compare(Delivery delivery) {
        // The comparison reveals repeated keys for nothing, so they are looked for only if it does.
        Delivery source = job.feed().deletedWhen().isPresent() ? unique(delivery) : delivery;
        Comparison comparison =
                Comparison.quick(table, sides.of(source, previous), job.dates().size());
        if (!comparison.addsUp()) {
            engine.drop(comparison.rows());
            source = unique(source);
            comparison = Comparison.quick(
                    table, sides.of(source, previous), job.dates().size());
        }
        keep(source, comparison.addsUp() ? comparison : Comparison.exact(table, comparison.sides()));
        return source;
    }

    private void keep(Delivery source, Comparison comparison) {
        long spared = source.rejectedKeys().map(comparison::goneAmong).orElse(0L);
        job.guardDeletes(
                source.origin(), comparison.gone() - spared, comparison.sides().before()::count);
        if (comparison.differences() == 0) {
            engine.drop(comparison.rows());
        } else if (comparison.sides().nightly() && source.rejectedKeys().isEmpty()) {
            successors = Optional.of(new Successors(table, sides.policies(), comparison.rows()));
        } else {
            differences.add(comparison.rows(), source.fields());
        }
    }

    /** In a full source, a row that is marked as deleted is as good as absent. */
    private Delivery unique(Delivery delivery) {
        Delivery unique = new Duplicates(table).collapse(delivery);
        if (job.feed().deletedWhen().isEmpty()) {
            return unique;
        }
        Relation present = engine.view("present", "SELECT * FROM " + unique.rows() + " WHERE NOT deleted");
        return unique.with(engine, present, engine.count(present));
    }

    /** The keys of the first date that later dates change become differences. The rest are newcomers. */
    private Found.Newcomers splitFirst(Delivery delivery, Optional<Relation> changed) {
        String date = engine.dialect().date(delivery.date());
        Relation rows = Pile.conformed(table, delivery);
        if (changed.isEmpty()) {
            return rows.equals(delivery.rows())
                    ? new Found.Newcomers(rows, delivery.numbered(), delivery.count(), date)
                    : Found.Newcomers.of(engine, rows, date);
        }
        Sql sql = Sql.parts()
                .with("rows", rows)
                .with("keys", changed.get())
                .with("date", date)
                .with("same", Sql.equal("s", "k", Table.names(table.key())));
        String changing =
                sql.text("SELECT s.*, $date AS load_day, TRUE AS present FROM $rows s SEMI JOIN $keys k ON $same");
        differences.add(engine.stage("first_rows", changing), table.data());
        return Found.Newcomers.of(
                engine, engine.view("newcomers", sql.text("SELECT s.* FROM $rows s ANTI JOIN $keys k ON $same")), date);
    }

    private Found.Rebuild rebuild(Relation versions) {
        return new StoredEvents(table, calendar, differences(), rejections.all(calendar)).from(versions);
    }

    private Optional<Relation> differences() {
        return differences.isEmpty() ? Optional.empty() : Optional.of(differences.rows());
    }
}

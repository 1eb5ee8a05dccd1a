package io.lalian.plan.history;

import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Relation;
import io.lalian.engine.Sieve;
import io.lalian.plan.Delivery;
import io.lalian.plan.Duplicates;
import io.lalian.plan.Job;
import io.lalian.plan.Pile;
import io.lalian.project.OnChange;
import io.lalian.sql.Sql;
import io.lalian.table.HistoryTable;
import io.lalian.table.Table;
import io.lalian.warehouse.LiveFile;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys whose row in a full source differs from what held before, with one typed full join per date. A date
 * is compared with the stored versions in force on it, or with the date before it if this load brings both.
 */
final class FullFind implements Find {
    private final Job job;
    private final HistoryTable table;
    private final Policies policies;
    private final Engine engine;
    private final LoadCalendar calendar;
    private final Pile differences;
    private final Rejections rejections;

    /** The first date of a first load, all of which is new. */
    private @Nullable Delivery first;

    private @Nullable Delivery previous;

    /** The open versions of the keys that differ, where the only join has already fetched them. */
    private @Nullable Relation openVersions;

    FullFind(Job job, HistoryTable table, Policies policies) {
        this.job = job;
        this.table = table;
        this.policies = policies;
        this.engine = job.engine();
        this.calendar = new LoadCalendar(table.state().dates().navigableKeySet(), job.dates());
        this.differences = new Pile(table, "load_day", "present");
        this.rejections = new Rejections(job, table);
    }

    @Override
    public void accept(Delivery delivery) {
        job.guardEmpty(delivery);
        Delivery source = delivery;
        if (previous == null && table.state().dates().isEmpty()) {
            source = unique(delivery);
            first = source;
        } else {
            // The join reveals duplicate keys for nothing, so they are looked for only if it does.
            source = job.feed().deletedWhen().isPresent() ? unique(delivery) : delivery;
            Comparison comparison = Comparison.quick(table, sides(source));
            if (!comparison.addsUp()) {
                source = unique(source);
                comparison = Comparison.quick(table, sides(source));
            }
            keep(source, comparison.addsUp() ? comparison : Comparison.exact(table, comparison.sides()));
        }
        rejections.accept(source);
        if (previous != null && !previous.equals(first)) {
            engine.drop(previous.source());
        }
        previous = source;
    }

    @Override
    public Found changedKeys() {
        Optional<Relation> rejected = rejections.ofThisLoad();
        Optional<Relation> keys = differences.isEmpty() && rejected.isEmpty()
                ? Optional.empty()
                : Optional.of(engine.stage(
                        "changed_keys",
                        Sql.of("SELECT DISTINCT $key FROM $all all_keys")
                                .with("key", key())
                                .with(
                                        "all",
                                        Sql.unionAll(Sql.each(
                                                Stream.concat(
                                                                differences.isEmpty()
                                                                        ? Stream.empty()
                                                                        : Stream.of(differences.rows()),
                                                                rejected.stream())
                                                        .toList(),
                                                rows -> "SELECT " + String.join(", ", key()) + " FROM " + rows)))
                                .text()));
        Optional<Found.Newcomers> newcomers = Optional.ofNullable(first).map(delivery -> splitFirst(delivery, keys));
        return found(newcomers, keys.map(changed -> events().of(changed, Optional.ofNullable(openVersions))));
    }

    @Override
    public Found allKeys() {
        return found(Optional.empty(), Optional.of(events().ofAllKeys()));
    }

    @Override
    public void written() {
        List<LiveFile> open = table.openFiles();
        if (open.stream().mapToLong(LiveFile::liveRows).sum() >= Sieve.WORTHWHILE) {
            engine.sieve().prepare(table.stored().cacheable(open), compared(false, HistoryTable.Derived::field));
        }
    }

    private Found found(Optional<Found.Newcomers> newcomers, Optional<Found.Rebuild> rebuild) {
        return new Found(newcomers, rebuild, rejections.record());
    }

    private StoredEvents events() {
        return new StoredEvents(
                table,
                policies,
                calendar,
                differences.isEmpty() ? Optional.empty() : Optional.of(differences.rows()),
                rejections.all(calendar));
    }

    /** The keys of the first date that later dates change become differences. The rest are newcomers. */
    private Found.Newcomers splitFirst(Delivery delivery, Optional<Relation> changed) {
        String date = engine.dialect().date(delivery.date());
        if (changed.isEmpty() && delivery.fields().equals(table.data())) {
            return new Found.Newcomers(delivery.rows(), delivery.numbered(), delivery.count(), date);
        }
        Sql sql = Sql.parts()
                .with("rows", conformed(delivery))
                .with("date", date)
                .with("same", Sql.equal("s", "k", key()));
        changed.ifPresent(keys -> differences.add(
                engine.stage(
                        "first_rows",
                        sql.with("keys", keys)
                                .text(
                                        "SELECT s.*, $date AS load_day, TRUE AS present FROM $rows s SEMI JOIN $keys k ON $same")),
                table.data()));
        Relation rest = engine.view(
                "newcomers",
                changed.map(keys -> sql.with("keys", keys).text("SELECT s.* FROM $rows s ANTI JOIN $keys k ON $same"))
                        .orElse(sql.text("SELECT * FROM $rows s")));
        return Found.Newcomers.of(engine, rest, date);
    }

    /** A date's source, and what held before it. */
    private Comparison.Sides sides(Delivery source) {
        LocalDate date = source.date();
        boolean reload = job.reloads(date);
        Sieve.Side ours =
                side(source.rows(), source.count(), compared(reload, HistoryTable.Derived::of), Optional.empty());
        if (previous != null && calendar.chained(date)) {
            Sieve.Side theirs = side(conformed(previous), previous.count(), ours.values(), Optional.empty());
            return new Comparison.Sides(theirs, ours, date, List.of());
        }
        List<LiveFile> files = calendar.appends() ? table.openFiles() : table.filesFrom(date);
        Relation inForce = engine.view(
                "in_force",
                "SELECT * FROM " + table.versions(files) + " WHERE "
                        + (calendar.appends() ? "is_open" : table.inForce("valid_from", "valid_to", date)));
        Sieve.Side theirs = side(
                inForce,
                engine.count(inForce),
                compared(reload, HistoryTable.Derived::field),
                Optional.of(table.stored().cacheable(files)).filter(cached -> job.writes()));
        List<String> fetched = calendar.appends() && job.dates().size() == 1
                ? Sql.concat(
                        Table.names(table.payload()),
                        List.of("valid_from", "valid_to", "is_open", "version", "sk", Engine.FILE, Engine.POSITION))
                : List.of();
        return new Comparison.Sides(theirs, ours, date, fetched);
    }

    private Sieve.Side side(Relation rows, long count, List<Field> values, Optional<Sieve.DataFiles> files) {
        return new Sieve.Side(rows, count, Table.inSql(table.key()), values, files);
    }

    /**
     * The columns that count. Where a column's changes are kept or ignored, only a version's first date matters, which
     * only a reload can be, unless {@code current_as} shows its {@code latest} value.
     */
    private List<Field> compared(boolean reload, Function<HistoryTable.Derived, Field> latest) {
        List<Field> forgetful = policies.having(OnChange.KEEP, OnChange.IGNORE);
        return Table.inSql(Stream.concat(
                        (reload
                                        ? table.values()
                                        : policies.having(OnChange.VERSION, OnChange.OVERWRITE, OnChange.UPDATE))
                                .stream(),
                        table.current().stream()
                                .filter(column -> forgetful.contains(column.of()))
                                .map(latest))
                .toList());
    }

    private void keep(Delivery source, Comparison comparison) {
        long spared = source.rejectedKeys().map(comparison::goneAmong).orElse(0L);
        job.guardDeletes(
                source.origin(), comparison.gone() - spared, comparison.sides().before()::count);
        if (comparison.differences() == 0) {
            engine.drop(comparison.rows());
        } else {
            differences.add(comparison.rows(), source.fields());
            openVersions = source.rejectedKeys().isPresent()
                    ? null
                    : comparison.fetched().orElse(null);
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

    private Relation conformed(Delivery delivery) {
        return delivery.fields().equals(table.data())
                ? delivery.rows()
                : engine.view(
                        "conformed",
                        "SELECT " + String.join(", ", Pile.conform(table, delivery.fields())) + " FROM "
                                + delivery.rows());
    }

    private List<String> key() {
        return Table.names(table.key());
    }
}

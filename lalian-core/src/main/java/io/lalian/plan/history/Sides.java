package io.lalian.plan.history;

import io.lalian.engine.Field;
import io.lalian.engine.Relation;
import io.lalian.engine.Sieve;
import io.lalian.plan.Delivery;
import io.lalian.plan.Job;
import io.lalian.plan.Pile;
import io.lalian.project.OnChange;
import io.lalian.sql.Sql;
import io.lalian.table.HistoryTable;
import io.lalian.table.HistoryTable.Derived;
import io.lalian.table.Table;
import io.lalian.warehouse.LiveFile;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A date of a full source, beside what held before it. Each key occurs once {@code before}.
 *
 * @param successors select items that make {@link Successors} of the aliases {@code s} and {@code b}. There are none
 *     unless the date is the only one of its load and the latest, as in a nightly load.
 */
record Sides(Sieve.Side before, Sieve.Side source, LocalDate date, List<String> successors) {

    boolean nightly() {
        return !successors.isEmpty();
    }

    /** Whether the source's row {@code s} differs from the row {@code b} from before. */
    String differ() {
        return Sql.any(IntStream.range(0, source.values().size())
                .mapToObj(i -> "s." + source.values().get(i).name() + " IS DISTINCT FROM b."
                        + before.values().get(i).name())
                .toList());
    }

    /** Pairs the dates of one load with what held before them. */
    record Chooser(Job job, HistoryTable table, Policies policies, LoadCalendar calendar) {
        /** The date before, if this load brings both and nothing stored describes them. Else the versions in force. */
        Sides of(Delivery source, @Nullable Delivery previous) {
            LocalDate date = source.date();
            Sieve.Side ours =
                    side(source.rows(), source.count(), compared(job.reloads(date), Derived::of), Optional.empty());
            if (previous != null && calendar.chained(date)) {
                Relation rows = Pile.conformed(table, previous);
                return new Sides(side(rows, previous.count(), ours.values(), Optional.empty()), ours, date, List.of());
            }
            String present = "(s." + ours.key().get(0).name() + " IS NOT NULL)";
            List<String> successors = calendar.appends() && job.dates().size() == 1
                    ? Successors.items(
                            table, policies, "s", "b", table.engine().dialect().date(date), present)
                    : List.of();
            return new Sides(inForce(date), ours, date, successors);
        }

        /** Lets the engine get ready for the next night, which compares the open versions. */
        void prepare() {
            List<LiveFile> open = table.openFiles();
            Sieve sieve = table.engine().sieve();
            if (sieve.worthwhile(open.stream().mapToLong(LiveFile::liveRows).sum())) {
                sieve.prepare(table.stored().cacheable(open), compared(false, Derived::field));
            }
        }

        private Sieve.Side inForce(LocalDate date) {
            List<LiveFile> files = calendar.appends() ? table.openFiles() : table.filesFrom(date);
            String wanted = calendar.appends() ? "is_open" : table.inForce("valid_from", "valid_to", date);
            Relation rows =
                    table.engine().view("in_force", "SELECT * FROM " + table.versions(files) + " WHERE " + wanted);
            return side(
                    rows,
                    table.engine().count(rows),
                    compared(job.reloads(date), Derived::field),
                    job.writes() ? Optional.of(table.stored().cacheable(files)) : Optional.empty());
        }

        private Sieve.Side side(Relation rows, long count, List<Field> values, Optional<Sieve.DataFiles> files) {
            return new Sieve.Side(rows, count, Table.inSql(table.key()), values, files);
        }

        /**
         * The columns that count. Where a column's changes are kept or ignored, only a version's first date matters, and
         * only a reload can be that; but {@code current_as} still follows its {@code latest} value.
         */
        private List<Field> compared(boolean reload, Function<Derived, Field> latest) {
            List<Field> own =
                    reload ? table.values() : policies.having(OnChange.VERSION, OnChange.OVERWRITE, OnChange.UPDATE);
            List<Field> forgetful = policies.having(OnChange.KEEP, OnChange.IGNORE);
            Stream<Field> followed = table.current().stream()
                    .filter(column -> forgetful.contains(column.of()))
                    .map(latest);
            return Table.inSql(Stream.concat(own.stream(), followed).toList());
        }
    }
}

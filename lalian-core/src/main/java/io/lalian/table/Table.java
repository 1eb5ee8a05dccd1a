package io.lalian.table;

import io.lalian.LalianException;
import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Relation;
import io.lalian.project.CalendarSpec;
import io.lalian.project.FactSpec;
import io.lalian.project.FedSpec;
import io.lalian.project.Feed;
import io.lalian.project.HistorySpec;
import io.lalian.project.Mode;
import io.lalian.project.Names;
import io.lalian.project.SliceSpec;
import io.lalian.project.TableSpec;
import io.lalian.sql.Column;
import io.lalian.sql.Dialect;
import io.lalian.sql.Sql;
import io.lalian.sql.Type;
import io.lalian.warehouse.Definition;
import io.lalian.warehouse.Partitioning;
import io.lalian.warehouse.RowStore;
import io.lalian.warehouse.StoredTable;
import io.lalian.warehouse.TableState;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A stored table, read as its entry in the project file describes it. In SQL, its columns go by {@link RowStore#byId}.
 * Layouts are decoded on scan and encoded on write here, so that table logic sees only typed values.
 */
public abstract sealed class Table permits HistoryTable, DatedTable, CalendarTable {
    private final StoredTable stored;
    private final Engine engine;
    private final ZoneId zone;

    Table(StoredTable stored, Engine engine, ZoneId zone) {
        this.stored = stored;
        this.engine = engine;
        this.zone = zone;
    }

    /** The table may be not yet loaded. Refuses an entry that gives its rows another meaning. */
    public static Table of(TableSpec spec, StoredTable stored, Engine engine, ZoneId zone) {
        Table table;
        if (spec instanceof HistorySpec history) {
            table = new HistoryTable(history, stored, engine, zone);
        } else if (spec instanceof SliceSpec slice) {
            table = new SliceTable(slice, stored, engine, zone);
        } else if (spec instanceof FactSpec fact) {
            table = new FactTable(fact, stored, engine, zone);
        } else {
            table = new CalendarTable((CalendarSpec) spec, stored, engine, zone);
        }
        stored.state().definition().ifPresent(table::requireMeaning);
        return table;
    }

    public abstract TableSpec spec();

    /** All of its columns, given those that come from the source. */
    public abstract List<Column> columns(List<Column> data);

    public abstract Partitioning partitioning();

    /** The names of the columns that Lalian adds. */
    public abstract List<String> addedNames();

    /** The options besides its kind, key and mode that give its rows their meaning. */
    abstract Map<String, String> options();

    /** The name of the column by which facts point to its rows, if they can. */
    public Optional<String> surrogateKey() {
        return Optional.empty();
    }

    /** The rows in force at the end of a date, as stored. */
    public Relation asOf(LocalDate date) {
        return scan();
    }

    /** The {@link #data} columns that it gives for a date as the source of a table in this mode. */
    public Relation feed(LocalDate date, Mode mode) {
        return asOf(date);
    }

    public StoredTable stored() {
        return stored;
    }

    public RowStore store() {
        return stored.rows();
    }

    public TableState state() {
        return stored.state();
    }

    public Engine engine() {
        return engine;
    }

    public ZoneId zone() {
        return zone;
    }

    /** All live rows, as stored. */
    public Relation scan() {
        return store().scan(engine, store().files());
    }

    /** Some columns of its rows, under the names that users know. */
    public static Relation named(Engine engine, Relation rows, List<Field> fields) {
        return engine.view(
                "named",
                "SELECT "
                        + Sql.join(
                                fields,
                                ", ",
                                field -> RowStore.byId(field) + " AS "
                                        + engine.dialect().identifier(field.name()))
                        + " FROM " + rows);
    }

    /** The columns that come from the source. */
    public List<Field> data() {
        List<String> added = addedNames();
        return store().fields().stream()
                .filter(field -> state().columns().containsKey(field.id())
                        || !(state().derived().containsKey(field.id())
                                || added.stream().anyMatch(field.name()::equalsIgnoreCase)))
                .toList();
    }

    public List<Field> key() {
        return feed().stream()
                .flatMap(feed -> feed.key().stream())
                .map(this::field)
                .toList();
    }

    /** The columns that come from the source, but for the key. */
    public List<Field> values() {
        List<Field> key = key();
        return data().stream().filter(field -> !key.contains(field)).toList();
    }

    /** The column of this name, or of one that its {@code from} lists if the rename has yet to be loaded. */
    public Optional<Field> find(String name) {
        return store().field(name)
                .or(() -> feed().flatMap(feed -> feed.column(name)).stream()
                        .flatMap(column -> column.from().stream())
                        .filter(former -> feed().flatMap(feed -> feed.column(former))
                                .filter(column -> !column.exclude())
                                .isEmpty())
                        .flatMap(former -> store().field(former).stream())
                        .findFirst());
    }

    public Field field(String name) {
        return find(name)
                .orElseThrow(() -> LalianException.usage("Table " + spec().name() + " has no column " + name + "."
                        + Names.nearest(name, Sql.each(store().fields(), Field::name))
                                .map(nearest -> " Did you mean " + nearest + "?")
                                .orElse("")));
    }

    /** The name in SQL of the column that users call this. */
    public String column(String name) {
        return RowStore.byId(field(name));
    }

    public static List<String> names(List<Field> fields) {
        return Sql.each(fields, RowStore::byId);
    }

    /** The fields under their names in SQL. */
    public static List<Field> inSql(List<Field> fields) {
        return fields.stream()
                .map(field -> new Field(field.id(), RowStore.byId(field), field.type()))
                .toList();
    }

    /** Select items that give each of these fields as NULL. */
    public static List<String> nulls(Dialect dialect, List<Field> fields) {
        return Sql.each(fields, field -> dialect.literal(null, field.type()) + " AS " + RowStore.byId(field));
    }

    public Optional<Feed> feed() {
        return spec() instanceof FedSpec fed ? Optional.of(fed.feed()) : Optional.empty();
    }

    /** One kind of time as another. A date starts at 00:00 in the warehouse's zone. */
    public String convert(String time, Type from, Type to) {
        Dialect dialect = engine.dialect();
        if (from.equals(to)) {
            return time;
        }
        return to.equals(Type.TIMESTAMPTZ)
                ? dialect.instant(dialect.cast(time, Type.TIMESTAMP), zone)
                : dialect.cast(from.equals(Type.TIMESTAMPTZ) ? dialect.wallClock(time, zone) : time, to);
    }

    /** What its rows mean under the project file as it is now. */
    public Definition definition() {
        SortedMap<String, String> options = new TreeMap<>(options());
        options.put("kind", spec().kind());
        if (spec() instanceof FedSpec fed) {
            options.put("mode", fed.mode().name().toLowerCase(Locale.ROOT));
            options.put("key", Sql.join(fed.feed().key(), ", ", this::storedName));
            fed.feed().changedAt().ifPresent(name -> options.put("changed_at", storedName(name)));
            fed.feed().sequence().ifPresent(name -> options.put("sequence", storedName(name)));
        }
        return new Definition(zone, options);
    }

    /** The row that facts point to when a lookup finds nothing: key 0, and every other column NULL. */
    public String unknownMember(String surrogateKey) {
        Field key = field(surrogateKey);
        return "SELECT "
                + Sql.join(
                        store().fields(),
                        ", ",
                        field -> engine.dialect().literal(field.equals(key) ? 0L : null, field.type()) + " AS "
                                + RowStore.byId(field));
    }

    private String storedName(String name) {
        return Names.fold(find(name).map(Field::name).orElse(name));
    }

    private void requireMeaning(Definition recorded) {
        Map<String, String> now = definition().options();
        List<String> changes = new ArrayList<>();
        if (!recorded.zone().getRules().equals(zone.getRules())) {
            changes.add("timezone was " + recorded.zone() + " and is now " + zone);
        }
        Set<String> options = new TreeSet<>(now.keySet());
        // A surrogate key can be added, because that changes no row's meaning.
        options.remove("surrogate_key");
        options.addAll(recorded.options().keySet());
        for (String option :
                Objects.equals(now.get("kind"), recorded.options().get("kind")) ? options : Set.of("kind")) {
            String before = recorded.options().getOrDefault(option, "not set");
            if (!before.equals(now.getOrDefault(option, "not set"))) {
                changes.add(option + " was " + before + " and is now " + now.getOrDefault(option, "not set"));
            }
        }
        if (!changes.isEmpty()) {
            throw LalianException.usage("The project file changes what the stored rows of " + spec().name() + " mean: "
                    + String.join("; ", changes) + ". Change it back, or load into a table of a new name.");
        }
    }
}

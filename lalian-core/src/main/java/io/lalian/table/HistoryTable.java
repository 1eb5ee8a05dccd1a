package io.lalian.table;

import io.lalian.LalianException;
import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Relation;
import io.lalian.project.ColumnSpec;
import io.lalian.project.HistoryLayout;
import io.lalian.project.HistorySpec;
import io.lalian.project.Names;
import io.lalian.sql.Column;
import io.lalian.sql.Dialect;
import io.lalian.sql.Sql;
import io.lalian.sql.Type;
import io.lalian.warehouse.LiveFile;
import io.lalian.warehouse.Partitioning;
import io.lalian.warehouse.RowStore;
import io.lalian.warehouse.StoredTable;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One row per version of a key. */
public final class HistoryTable extends Table {
    private final HistorySpec spec;

    /** A column that {@code previous_as} or {@code current_as} adds, and the one that it follows. */
    public record Derived(Field field, Field of) {}

    HistoryTable(HistorySpec spec, StoredTable stored, Engine engine, ZoneId zone) {
        super(stored, engine, zone);
        this.spec = spec;
    }

    @Override
    public HistorySpec spec() {
        return spec;
    }

    @Override
    public List<Column> columns(List<Column> data) {
        HistoryLayout layout = spec.layout();
        List<Column> columns = new ArrayList<>();
        spec.surrogateKey().ifPresent(name -> columns.add(new Column(name, Type.LONG)));
        for (Column column : data) {
            columns.add(column);
            spec.feed().column(column.name()).stream()
                    .flatMap(HistoryTable::derivedNames)
                    .forEach(name -> columns.add(new Column(name, column.type())));
        }
        Type validity = new DateFormat(layout.format(), engine().dialect()).storedType(timeType(data));
        columns.add(new Column(layout.validFrom(), validity));
        columns.add(new Column(layout.validTo(), validity));
        layout.version().ifPresent(name -> columns.add(new Column(name, Type.INT)));
        layout.current()
                .ifPresent(name ->
                        columns.add(new Column(name, layout.currentValues().isPresent() ? Type.STRING : Type.BOOLEAN)));
        return columns;
    }

    /** Open rows lie apart from closed ones, so a nightly load reads no history. */
    @Override
    public Partitioning partitioning() {
        return new Partitioning(Partitioning.By.YEAR, spec.layout().validTo());
    }

    @Override
    public Optional<String> surrogateKey() {
        return spec.surrogateKey();
    }

    @Override
    public List<String> addedNames() {
        HistoryLayout layout = spec.layout();
        return Stream.of(
                        spec.surrogateKey().stream(),
                        Stream.of(layout.validFrom(), layout.validTo()),
                        layout.version().stream(),
                        layout.current().stream(),
                        spec.feed().columns().stream().flatMap(HistoryTable::derivedNames))
                .flatMap(names -> names)
                .toList();
    }

    @Override
    Map<String, String> options() {
        HistoryLayout layout = spec.layout();
        Map<String, String> options = new HashMap<>(Map.of(
                "layout.valid_from", Names.fold(layout.validFrom()),
                "layout.valid_to", Names.fold(layout.validTo()),
                "layout.version", Names.fold(layout.version().orElse("false")),
                "layout.current", Names.fold(layout.current().orElse("false")),
                "layout.open_end", layout.openEnd().map(LocalDate::toString).orElse("null"),
                "layout.end", layout.inclusiveEnd() ? "inclusive" : "exclusive"));
        layout.format().ifPresent(format -> options.put("layout.format", format));
        layout.currentValues()
                .ifPresent(words -> options.put("layout.current_values", words.open() + ", " + words.closed()));
        spec.surrogateKey().ifPresent(name -> options.put("surrogate_key", Names.fold(name)));
        if (spec.dateGrain() && spec.feed().changedAt().isPresent()) {
            options.put("grain", "date");
        }
        return options;
    }

    public Validity validity() {
        Type stored = field(spec.layout().validFrom()).type();
        return new Validity(spec.layout(), stored.isTime() ? stored : Type.DATE, engine().dialect());
    }

    public List<Derived> previous() {
        return derived(ColumnSpec::previousAs);
    }

    public List<Derived> current() {
        return derived(ColumnSpec::currentAs);
    }

    /** The columns of {@code previous_as} and {@code current_as}. */
    public List<Field> derived() {
        return Stream.concat(previous().stream(), current().stream())
                .map(Derived::field)
                .toList();
    }

    /** What a version holds besides its key and its validity. */
    public List<Field> payload() {
        return Stream.concat(values().stream(), derived().stream()).toList();
    }

    /** All versions: see {@link #versions(List)}. */
    public Relation versions() {
        return versions(store().files());
    }

    /**
     * The versions in some files, without the unknown member: the {@link #key}, the {@link #payload}, {@code
     * valid_from} and {@code valid_to} as a half-open interval, {@code is_open}, {@code version} and {@code sk} (NULL if
     * not stored), then {@link Engine#FILE} and {@link Engine#POSITION}.
     */
    public Relation versions(List<LiveFile> files) {
        HistoryLayout layout = spec.layout();
        Dialect dialect = engine().dialect();
        return engine().view(
                        "versions",
                        Sql.of("""
                SELECT $columns, $from AS valid_from, $to AS valid_to, $open AS is_open, $version AS version, $sk AS sk, $position
                FROM $rows WHERE $start IS NOT NULL""")
                                .with("columns", Sql.concat(names(key()), names(payload())))
                                .with("from", validity().decodeFrom(column(layout.validFrom())))
                                .with("to", validity().decodeTo(column(layout.validTo())))
                                .with("open", validity().isOpen(column(layout.validTo())))
                                .with(
                                        "version",
                                        layout.version().map(this::column).orElse(dialect.literal(null, Type.INT)))
                                .with(
                                        "sk",
                                        spec.surrogateKey()
                                                .flatMap(this::find)
                                                .map(RowStore::byId)
                                                .orElse(dialect.literal(null, Type.LONG)))
                                .with("position", List.of(Engine.FILE, Engine.POSITION))
                                .with("rows", store().scan(engine(), files))
                                .with("start", column(layout.validFrom()))
                                .text());
    }

    /** Versions in the form of {@link #versions(List)} as the table stores them. */
    public String encode(String versions) {
        HistoryLayout layout = spec.layout();
        List<String> columns = new ArrayList<>(Sql.concat(names(key()), names(payload())));
        columns.add(validity().encodeFrom("valid_from") + " AS " + column(layout.validFrom()));
        columns.add(validity().encodeTo("valid_to") + " AS " + column(layout.validTo()));
        layout.version().ifPresent(name -> columns.add("version AS " + column(name)));
        layout.current().ifPresent(name -> columns.add(validity().encodeCurrent("valid_to") + " AS " + column(name)));
        spec.surrogateKey().ifPresent(name -> columns.add("sk AS " + column(name)));
        return "SELECT " + String.join(", ", columns) + " FROM (" + versions + ") versions";
    }

    /** The files that hold the open versions. */
    public List<LiveFile> openFiles() {
        return store().filesIn(spec.layout().openEnd().map(HistoryTable::year).orElse(""));
    }

    /** The files that may hold a version in force during a date, or later. */
    public List<LiveFile> filesFrom(LocalDate date) {
        // A day early, because instants are divided by their year in UTC.
        String year = year(date.minusDays(1));
        return store().files(file -> file.partition().isEmpty()
                ? spec.layout().openEnd().isEmpty()
                : file.partition().compareTo(year) >= 0);
    }

    /** The moment at which a date starts, in the type of the table's validity. */
    public String startOf(LocalDate date) {
        return convert(engine().dialect().date(date), Type.DATE, validity().type());
    }

    /** The date of a moment of that type. */
    public String dateOf(String moment) {
        return convert(moment, validity().type(), Type.DATE);
    }

    /** Whether the interval between two decoded times covers the end of a date. */
    public String inForce(String from, String to, LocalDate date) {
        String next = startOf(date.plusDays(1));
        return "(" + from + " < " + next + " AND (" + to + " >= " + next + " OR " + to + " = "
                + validity().open() + "))";
    }

    @Override
    public Relation asOf(LocalDate date) {
        return engine().view(
                        "as_of",
                        "SELECT * FROM " + store().scan(engine(), filesFrom(date)) + " WHERE "
                                + inForce(
                                        validity()
                                                .decodeFrom(column(spec.layout().validFrom())),
                                        validity().decodeTo(column(spec.layout().validTo())),
                                        date));
    }

    private Type timeType(List<Column> data) {
        Optional<Column> changedAt = spec.feed()
                .changedAt()
                .flatMap(name -> data.stream()
                        .filter(column -> column.name().equalsIgnoreCase(name))
                        .findFirst());
        if (changedAt.isPresent() && !changedAt.get().type().isTime()) {
            throw LalianException.usage(spec.feed().place() + ": changed_at names "
                    + changedAt.get().name() + ", which is a " + changedAt.get().type()
                    + ". Declare it under `columns` as a timestamp, a timestamptz or a date.");
        }
        Type type = spec.dateGrain() ? Type.DATE : changedAt.map(Column::type).orElse(Type.DATE);
        if (!type.equals(Type.DATE)
                && (spec.layout().format().isPresent() || spec.layout().inclusiveEnd())) {
            throw LalianException.usage(spec.feed().place()
                    + ": a layout's `format` and `end: inclusive` are for dates. Add `grain: date`.");
        }
        return type;
    }

    private List<Derived> derived(Function<ColumnSpec, Optional<String>> option) {
        return spec.feed().columns().stream()
                .flatMap(column -> option
                        .apply(column)
                        .flatMap(store()::field)
                        .flatMap(field -> find(column.name()).map(of -> new Derived(field, of)))
                        .stream())
                .toList();
    }

    private static Stream<String> derivedNames(ColumnSpec column) {
        return Stream.concat(column.previousAs().stream(), column.currentAs().stream());
    }

    private static String year(LocalDate date) {
        return Integer.toString(date.getYear());
    }
}

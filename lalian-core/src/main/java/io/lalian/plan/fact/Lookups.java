package io.lalian.plan.fact;

import io.lalian.LalianException;
import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Relation;
import io.lalian.plan.Workspace;
import io.lalian.project.FactSpec.Lookup;
import io.lalian.project.TableName;
import io.lalian.sql.Dialect;
import io.lalian.sql.Sql;
import io.lalian.sql.Type;
import io.lalian.table.CalendarTable;
import io.lalian.table.FactTable;
import io.lalian.table.HistoryTable;
import io.lalian.table.Table;
import io.lalian.table.Validity;
import io.lalian.warehouse.RowStore;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Finds each fact's surrogate keys. Each fact meets exactly one version or none, so none is dropped or doubled. */
public final class Lookups {
    private static final LocalDate DAWN = LocalDate.of(1, 1, 1);

    /** A fact is tried against each version of its key up to so many. Past that, sorting both together is quicker. */
    private static final int FEW_VERSIONS = 64;

    private final FactTable facts;
    private final Engine engine;
    private final Map<TableName, Table> dimensions = new HashMap<>();

    public Lookups(Workspace workspace, FactTable facts) {
        this.facts = facts;
        this.engine = workspace.engine();
        facts.spec()
                .lookups()
                .forEach(lookup -> dimensions.computeIfAbsent(
                        lookup.table(),
                        name -> workspace.open(workspace.project().table(name))));
    }

    /** All that a lookup's result depends on, besides the fact itself. */
    public String basis(Lookup lookup) {
        return lookup.table() + " at revision " + dimension(lookup).state().revision() + " by "
                + Sql.join(lookup.by(), ",", facts::column)
                + facts.spec().at().map(at -> " at " + facts.column(at)).orElse("")
                + (lookup.strict() ? " strictly" : "");
    }

    /** The column of {@link #join}'s result that holds the key found, or 0. */
    public String found(Lookup lookup) {
        return "found_" + facts.column(lookup.column());
    }

    /**
     * Adds {@link #found} for each lookup to rows that have the table's data and {@code load_day}.
     *
     * @param count about how many rows there are
     */
    public String join(Relation rows, long count, List<Lookup> lookups) {
        List<String> columns = new ArrayList<>(List.of("f.*"));
        StringBuilder joins = new StringBuilder();
        for (Lookup lookup : lookups) {
            String alias = "d" + columns.size();
            Table dimension = dimension(lookup);
            boolean keyed = dimension.stored().exists()
                    && dimension.surrogateKey().flatMap(dimension::find).isPresent();
            if (keyed) {
                joins.append("\nLEFT JOIN ")
                        .append(
                                dimension instanceof HistoryTable history
                                        ? versions(lookup, history, alias, rows, count)
                                        : days(lookup, dimension, alias));
            }
            columns.add(engine.dialect().cast(keyed ? "coalesce(" + alias + ".sk, 0)" : "0", Type.LONG) + " AS "
                    + found(lookup));
        }
        return "SELECT " + String.join(", ", columns) + " FROM " + rows + " f" + joins;
    }

    /** Whether a row of {@link #join} holds another key than any of these lookups finds. */
    public String misses(List<Lookup> lookups) {
        return Sql.any(
                Sql.each(lookups, lookup -> found(lookup) + " IS DISTINCT FROM " + facts.column(lookup.column())));
    }

    /** Rows that {@link #join} has given all lookups, as the table stores them. */
    public String encode(String joined) {
        List<String> keys =
                Sql.each(facts.spec().lookups(), lookup -> found(lookup) + " AS " + facts.column(lookup.column()));
        return Sql.of("SELECT $columns, $date FROM ($joined) keyed")
                .with("columns", Sql.concat(Table.names(facts.data()), keys))
                .with("date", facts.encodedLoadDate("load_day"))
                .with("joined", joined)
                .text();
    }

    /** The stored facts, with their {@code load_day} and what each lookup now finds. */
    public String joinStored(List<Lookup> lookups) {
        Relation stored =
                engine.view("facts", "SELECT *, " + facts.decodedLoadDate() + " AS load_day FROM " + facts.scan());
        return join(stored, facts.store().liveRows(), lookups);
    }

    private String days(Lookup lookup, Table calendar, String alias) {
        return Sql.of("(SELECT $key AS sk, $date AS calendar_day FROM $days) $d ON $d.calendar_day = $by")
                .with("key", calendar.column(CalendarTable.KEY))
                .with("date", calendar.column(CalendarTable.DATE))
                .with("days", calendar.scan())
                .with("d", alias)
                .with("by", time(lookup.by().get(0), Type.DATE, lookup))
                .text();
    }

    /**
     * A version answers from its start until the next one's, and a key's first version for all time before. A strict
     * lookup takes only its validity.
     */
    private String versions(Lookup lookup, HistoryTable dimension, String alias, Relation rows, long count) {
        Dialect dialect = engine.dialect();
        Validity validity = dimension.validity();
        String dawn = dialect.cast(dialect.date(DAWN), validity.type());
        String lastDay = dialect.cast(dialect.date(validity.openDate().minusDays(1)), validity.type());
        String at = facts.spec()
                .at()
                .map(name -> time(name, validity.type(), lookup))
                .orElseGet(() -> facts.convert("f.load_day", Type.DATE, validity.type()));
        List<String> key = Table.names(dimension.key());
        List<Match> matches = IntStream.range(0, key.size())
                .mapToObj(i ->
                        match(field(lookup.by().get(i), lookup), dimension.key().get(i)))
                .toList();
        Sql sql = Sql.parts()
                .with("key", key)
                .with("theirs", Sql.each(matches, match -> match.theirs() + " AS " + match.name()))
                .with("ours", Sql.each(matches, Match::ours))
                .with("same", Sql.all(Sql.each(matches, match -> alias + "." + match.name() + " = " + match.ours())))
                .with("d", alias)
                .with("facts", rows)
                .with("dawn", dawn)
                .with("open", validity.open())
                // A fact with no time counts as the earliest, and one past the open end as the latest.
                .with("at", "least(greatest(" + at + ", " + dawn + "), " + lastDay + ")")
                .with("versions", dimension.versions());
        sql = sql.with("span", sql.text(lookup.strict() ? "valid_from AS since, valid_to AS until" : """
                        CASE WHEN lag(valid_from) OVER (PARTITION BY $key ORDER BY valid_from) IS NULL THEN $dawn ELSE valid_from END AS since,
                        coalesce(lead(valid_from) OVER (PARTITION BY $key ORDER BY valid_from), $open) AS until"""))
                // Few facts need only their own keys' versions.
                .with(
                        "wanted",
                        count < dimension.store().liveRows() / 2 ? sql.text("SEMI JOIN $facts f ON $same") : "");
        sql = sql.with(
                "spans",
                sql.text(
                        "(SELECT $key, sk, $span FROM (SELECT $theirs, sk, valid_from, valid_to FROM $versions v) $d $wanted)"));
        if (mostVersions(dimension) <= FEW_VERSIONS) {
            return sql.text("$spans $d ON $same AND $at >= $d.since AND $at < $d.until");
        }
        return sql.with("lastKey", dialect.lastNonNull("sk"))
                .with("lastUntil", dialect.lastNonNull("until"))
                .with("soFar", sql.text("(PARTITION BY $key ORDER BY moment, asked ROWS UNBOUNDED PRECEDING)"))
                .text("""
                (
                  SELECT * FROM (
                    SELECT $key, moment, asked, $lastKey OVER $soFar AS sk, $lastUntil OVER $soFar AS until
                    FROM (
                      SELECT $key, since AS moment, FALSE AS asked, sk, until FROM $spans spans
                      UNION ALL
                      SELECT *, TRUE, NULL, NULL FROM (SELECT DISTINCT $ours, $at AS moment FROM $facts f) times
                    ) merged
                  ) answers
                  WHERE asked AND moment < until
                ) $d ON $same AND $d.moment = $at""");
    }

    private long mostVersions(HistoryTable dimension) {
        return engine.row(
                        Sql.parts()
                                .with("versions", dimension.versions())
                                .with("key", Table.names(dimension.key()))
                                .text(
                                        dimension.spec().layout().version().isPresent()
                                                ? "SELECT max(version) FROM $versions"
                                                : "SELECT max(versions) FROM (SELECT count(*) AS versions FROM $versions GROUP BY $key) counts"))
                .number(0);
    }

    /** A column of a dimension's key, and its value and a fact's in one type. */
    private record Match(String name, String theirs, String ours) {}

    /** Numbers are compared as numbers and times as times. Text equals the plain spelling of anything else. */
    private Match match(Field by, Field key) {
        String name = RowStore.byId(key);
        String ours = "f." + RowStore.byId(by);
        if (by.type().isTime() && key.type().isTime()) {
            return new Match(name, name, facts.convert(ours, by.type(), key.type()));
        }
        return by.type().equals(key.type())
                        || (by.type().isNumber() && key.type().isNumber())
                ? new Match(name, name, ours)
                : new Match(
                        name,
                        engine.dialect().cast(name, Type.STRING),
                        engine.dialect().cast(ours, Type.STRING));
    }

    private String time(String column, Type wanted, Lookup lookup) {
        Field field = field(column, lookup);
        if (!field.type().isTime()) {
            throw LalianException.usage(lookup.place() + ": lookup " + lookup.column() + " needs a time in "
                    + field.name() + ", which is a " + field.type()
                    + ". Declare it under `columns` as a date or a timestamp.");
        }
        return facts.convert("f." + RowStore.byId(field), field.type(), wanted);
    }

    private Field field(String column, Lookup lookup) {
        try {
            return facts.field(column);
        } catch (LalianException e) {
            throw new LalianException(e.kind(), lookup.place() + ": " + e.getMessage(), e);
        }
    }

    private Table dimension(Lookup lookup) {
        return Objects.requireNonNull(dimensions.get(lookup.table()));
    }
}

package io.lalian.table;

import io.lalian.engine.Engine;
import io.lalian.project.CalendarSpec;
import io.lalian.sql.Column;
import io.lalian.sql.Sql;
import io.lalian.sql.Type;
import io.lalian.warehouse.Partitioning;
import io.lalian.warehouse.StoredTable;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A row per day, plus the unknown member. */
public final class CalendarTable extends Table {
    public static final String KEY = "date_sk";
    public static final String DATE = "date";

    /** Weekdays count from Monday, as 1. */
    public static final List<Column> COLUMNS = List.of(
            new Column(KEY, Type.LONG),
            new Column(DATE, Type.DATE),
            new Column("year", Type.INT),
            new Column("quarter", Type.INT),
            new Column("month", Type.INT),
            new Column("day", Type.INT),
            new Column("iso_year", Type.INT),
            new Column("iso_week", Type.INT),
            new Column("weekday", Type.INT),
            new Column("is_month_end", Type.BOOLEAN));

    private final CalendarSpec spec;

    CalendarTable(CalendarSpec spec, StoredTable stored, Engine engine, ZoneId zone) {
        super(stored, engine, zone);
        this.spec = spec;
    }

    /** A day's values, in the order of {@link #COLUMNS}. */
    public static List<Object> row(LocalDate day) {
        return List.of(
                Long.valueOf(DateTimeFormatter.BASIC_ISO_DATE.format(day)),
                day,
                day.getYear(),
                day.get(IsoFields.QUARTER_OF_YEAR),
                day.getMonthValue(),
                day.getDayOfMonth(),
                day.get(IsoFields.WEEK_BASED_YEAR),
                day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                day.getDayOfWeek().getValue(),
                day.getDayOfMonth() == day.lengthOfMonth());
    }

    @Override
    public CalendarSpec spec() {
        return spec;
    }

    @Override
    public List<Column> columns(List<Column> data) {
        return COLUMNS;
    }

    @Override
    public Partitioning partitioning() {
        return Partitioning.NONE;
    }

    @Override
    public Optional<String> surrogateKey() {
        return Optional.of(KEY);
    }

    @Override
    public List<String> addedNames() {
        return Sql.each(COLUMNS, Column::name);
    }

    @Override
    Map<String, String> options() {
        return Map.of();
    }
}

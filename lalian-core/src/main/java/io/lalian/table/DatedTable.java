package io.lalian.table;

import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.project.DateLayout;
import io.lalian.project.Names;
import io.lalian.sql.Column;
import io.lalian.sql.Type;
import io.lalian.warehouse.RowStore;
import io.lalian.warehouse.StoredTable;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** A table whose rows carry the date that they were loaded for. */
public abstract sealed class DatedTable extends Table permits SliceTable, FactTable {
    private final DateLayout layout;

    DatedTable(DateLayout layout, StoredTable stored, Engine engine, ZoneId zone) {
        super(stored, engine, zone);
        this.layout = layout;
    }

    public DateFormat format() {
        return new DateFormat(layout.format(), engine().dialect());
    }

    public Field loadDate() {
        return field(layout.loadDate());
    }

    /** A stored row's load date, as a date. */
    public String decodedLoadDate() {
        return format().decode(RowStore.byId(loadDate()));
    }

    /** A date as an item of a SELECT that is written to the table. */
    public String encodedLoadDate(String date) {
        return format().encode(date) + " AS " + RowStore.byId(loadDate());
    }

    Column loadDateColumn() {
        return new Column(layout.loadDate(), format().storedType(Type.DATE));
    }

    @Override
    Map<String, String> options() {
        Map<String, String> options = new HashMap<>(Map.of("layout.load_date", Names.fold(layout.loadDate())));
        layout.format().ifPresent(format -> options.put("layout.format", format));
        return options;
    }
}

package io.lalian.plan.fact;

import io.lalian.Counts;
import io.lalian.engine.Engine;
import io.lalian.engine.Relation;
import io.lalian.engine.Row;
import io.lalian.plan.Deliveries;
import io.lalian.plan.Delivery;
import io.lalian.plan.Job;
import io.lalian.plan.Plan;
import io.lalian.project.FactSpec.Lookup;
import io.lalian.sql.Sql;
import io.lalian.table.DeliveryLog;
import io.lalian.table.FactTable;
import io.lalian.table.Table;
import io.lalian.warehouse.Delta;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Of all that was delivered for a key, the table shows the latest date's row, and the companion keeps the rest. */
public final class FactPlan implements Plan {
    private final Job job;
    private final FactTable table;
    private final Engine engine;
    private final Lookups lookups;
    private final Deliveries deliveries;

    public FactPlan(Job job, FactTable table) {
        this.job = job;
        this.table = table;
        this.engine = job.engine();
        this.lookups = new Lookups(job.workspace(), table);
        this.deliveries = new Deliveries(job);
    }

    @Override
    public void accept(Delivery delivery) {
        deliveries.accept(delivery);
    }

    @Override
    public Outcome finish() {
        long rekeyed = new Rekeying(job, table, lookups).run();
        Outcome delivered = deliveries.isEmpty() ? Outcome.NOTHING : deliver();
        return new Outcome(
                delivered.counts().plus(new Counts(0, 0, rekeyed, 0, 0, 0, 0)), delivered.changed() || rekeyed > 0);
    }

    @Override
    public SortedMap<Integer, String> derived() {
        SortedMap<Integer, String> bases = new TreeMap<>();
        table.spec()
                .lookups()
                .forEach(lookup -> bases.put(table.field(lookup.column()).id(), lookups.basis(lookup)));
        return bases;
    }

    private Outcome deliver() {
        if (table.state().dates().isEmpty()
                && job.dates().size() == 1
                && engine.rows("SELECT 1 FROM " + deliveries.incoming() + " WHERE deleted LIMIT 1")
                        .isEmpty()) {
            Delta facts = table.store().delta(engine);
            long unmatched = insert(facts, deliveries.incoming(), deliveries.count());
            facts.apply();
            return new Outcome(new Counts(deliveries.count(), 0, 0, 0, 0, 0, unmatched), true);
        }
        return deliveries
                .compare(table.deliveries(), () -> "SELECT * FROM " + table.scan())
                .map(this::rebuild)
                .orElse(new Outcome(new Counts(0, 0, 0, 0, deliveries.count(), 0, 0), false));
    }

    private Outcome rebuild(Relation timelines) {
        Sql sql = sql().with("timelines", timelines);
        Relation latest = engine.stage(
                "latest",
                sql.text("SELECT $key, max(load_day) AS last_day FROM $timelines WHERE NOT withdrawn GROUP BY $key"));
        String ranked = sql.with("latest", latest).text("""
                SELECT t.*, NOT t.withdrawn AND NOT t.deleted AND t.load_day = l.last_day AS wins,
                       t.$file IS NOT NULL AND NOT t.shown AS logged
                FROM $timelines t LEFT JOIN $latest l ON $sameKey""");
        sql = sql.with("ranked", engine.view("ranked", ranked));
        Row keys = engine.row(sql.text("""
                SELECT sum(comes * (1 - goes)), sum(comes * goes), sum((1 - comes) * goes)
                FROM (
                  SELECT max(CASE WHEN wins AND NOT shown THEN 1 ELSE 0 END) AS comes, max(CASE WHEN shown AND NOT wins THEN 1 ELSE 0 END) AS goes
                  FROM $ranked GROUP BY $key
                ) changes"""));
        job.guardDeletes(deliveries.origin(), keys.number(2), table.store()::liveRows);

        long coming = keys.number(0) + keys.number(1);
        Delta facts = table.store().delta(engine);
        long unmatched = insert(
                facts, engine.view("winners", sql.text("SELECT * FROM $ranked WHERE wins AND NOT shown")), coming);
        if (job.writes()) {
            new DeliveryLog(table)
                    .store()
                    .delta(engine)
                    .insert(sql.text("SELECT * FROM $ranked WHERE NOT wins AND NOT withdrawn AND NOT logged"))
                    .delete(sql.text("SELECT * FROM $ranked WHERE logged AND (wins OR withdrawn)"))
                    .apply();
            facts.delete(sql.text("SELECT * FROM $ranked WHERE shown AND NOT wins"))
                    .apply();
        }
        return new Outcome(
                new Counts(
                        keys.number(0),
                        keys.number(1),
                        0,
                        keys.number(2),
                        Math.max(0, deliveries.count() - coming - keys.number(2)),
                        0,
                        unmatched),
                true);
    }

    /** Keys and writes new facts, and counts those on an unknown member. */
    private long insert(Delta facts, Relation rows, long count) {
        List<Lookup> all = table.spec().lookups();
        String keyed = lookups.encode(lookups.join(rows, count, all));
        if (job.writes()) {
            facts.insert(keyed, "SELECT " + table.encodedLoadDate("load_day") + " FROM " + rows);
        }
        if (all.isEmpty()) {
            return 0;
        }
        String unknown = Sql.any(Sql.each(all, lookup -> table.column(lookup.column()) + " = 0"));
        String written = job.writes() ? facts.inserted().name() : "(" + keyed + ")";
        return engine.row("SELECT count(*) FROM " + written + " written WHERE " + unknown)
                .number(0);
    }

    private Sql sql() {
        List<String> key = Table.names(table.key());
        return Sql.parts()
                .with("key", key)
                .with("sameKey", Sql.equal("t", "l", key))
                .with("file", Engine.FILE);
    }
}

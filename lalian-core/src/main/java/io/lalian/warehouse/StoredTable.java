package io.lalian.warehouse;

import io.lalian.LalianException;
import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Sieve;
import io.lalian.project.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.jspecify.annotations.Nullable;

/**
 * A table as of one commit: its rows, its state and its companion, with whatever has been changed since.
 *
 * <p>The companion holds the rows that the law needs and the table doesn't show. It is an Iceberg table in no catalog:
 * the state names its metadata file. So one commit changes everything, and an undo takes everything back.
 */
public final class StoredTable {
    /** The version of all that Lalian adds to Iceberg's own format. */
    public static final int FORMAT_VERSION = 1;

    /** Names the snapshot that Lalian last committed. */
    static final String CURRENT_TAG = "lalian-current";

    private static final String FORMAT = "lalian.format-version";
    private static final String COMMITS = "lalian.commits";
    private static final String LAST_KEY = "lalian.last-surrogate-key";
    private static final String CATALOG = "lalian.catalog-file";
    private static final String STATE = "lalian.state.";
    private static final String COMPANION = "companion";

    private final TableName name;
    private final @Nullable TableMetadata base;
    private final Map<String, String> properties;
    private final Map<String, String> stateText;
    private final TableState state;
    private final Locations locations;
    private final Consumer<TableMetadata> catalog;
    private final RowStore rows;
    private @Nullable RowStore companion;
    private long lastKey;

    StoredTable(TableName name, @Nullable TableMetadata base, Locations locations, Consumer<TableMetadata> catalog) {
        this.name = name;
        this.base = base;
        this.locations = locations;
        this.catalog = catalog;
        this.properties = base == null ? Map.of() : base.properties();
        if (base != null && !properties.containsKey(FORMAT)) {
            throw LalianException.usage("The catalog already has a table " + name
                    + " that Lalian did not create. Give the project's table another name.");
        }
        if (number(FORMAT) > FORMAT_VERSION) {
            throw LalianException.usage("Table " + name + " has format version " + number(FORMAT)
                    + ", and this Lalian reads up to version " + FORMAT_VERSION + ". Upgrade to a newer Lalian.");
        }
        this.stateText = StateProperties.under(STATE, properties);
        this.state = StateProperties.decode(stateText);
        this.lastKey = number(LAST_KEY);
        this.rows = rowsAt(base);
    }

    public TableName name() {
        return name;
    }

    /** Whether it has been loaded, and that load not undone. */
    public boolean exists() {
        return state.definition().isPresent();
    }

    public TableState state() {
        return state;
    }

    public RowStore rows() {
        return rows;
    }

    public RowStore companion() {
        if (companion == null) {
            companion = companionAt(stateText.get(COMPANION));
        }
        return companion;
    }

    /** Some of its files, for an engine to keep the fingerprints of. */
    public Sieve.DataFiles cacheable(List<LiveFile> files) {
        return new Sieve.DataFiles(
                files.stream()
                        .map(file -> new Sieve.DataFile(
                                file.id(), file.path(), file.data().recordCount()))
                        .toList(),
                locations.cache(name));
    }

    /** How many commits Lalian has made to it. */
    public long commits() {
        return number(COMMITS);
    }

    /** Sets aside so many surrogate keys for good, and returns the key before the first of them. */
    public long takeKeys(long count) {
        lastKey += count;
        return lastKey - count;
    }

    /** The highest surrogate key ever given out. */
    public long lastKey() {
        return lastKey;
    }

    /** Oldest first. */
    public List<UndoPoint> undoPoints() {
        return UndoPoint.decode(properties);
    }

    /** The rows as they were at an undo point. */
    public RowStore rowsAt(UndoPoint point) {
        return rowsAtTag(point.tag());
    }

    /** Refuses a table whose rows another program has changed. Its compaction and expiry are welcome. */
    public void requireOwnRows(Engine engine) {
        if (base != null) {
            ForeignChanges.refuse(this, base, engine);
        }
    }

    /** Whether the warehouse has been moved or copied since the last commit. */
    public boolean moved() {
        return base != null && !locations.resolve(base.metadataFileLocation()).equals(base.metadataFileLocation());
    }

    /** Commits the paths that the files have now, for Iceberg's other readers. */
    public void relocate(Engine engine) {
        new Relocation(this, locations, engine).run();
        finish(stateText, undoPoints());
    }

    /** Commits the rows and this state as a run's work, which {@link #undo} can take back. */
    public void commit(TableState next, Run run, List<LocalDate> dates) {
        if (!rows.hasSnapshot()) {
            // A snapshot to tag, though there is no row.
            rows.draft().newDelta().commit();
        }
        rows.draft().edit(builder -> builder.setProperties(Map.of(COMMITS, Long.toString(commits() + 1))));
        Map<String, String> text = encode(next);
        UndoPoint point = new UndoPoint(
                commits() + 1,
                run,
                rows.draft().current().lastUpdatedMillis(),
                dates,
                (base == null ? rows.draft().current() : base).currentSchemaId(),
                UndoPoint.difference(stateText, text));
        rows.draft().tag(point.tag(), base == null ? null : base.currentSnapshot());
        List<UndoPoint> points = new ArrayList<>(undoPoints());
        points.add(point);
        if (points.size() > UndoPoint.KEPT) {
            rows.draft().tag(points.remove(0).tag(), null);
        }
        amend(text, points);
    }

    /** Commits what is no run of its own: a file's new signature, or facts that follow an undo. */
    public void amend(TableState next) {
        amend(encode(next), undoPoints());
    }

    /** Commits the table as it was at its last undo point. The key counter stays. */
    public void undo() {
        List<UndoPoint> points = new ArrayList<>(undoPoints());
        UndoPoint point = points.remove(points.size() - 1);
        Map<String, String> restored = point.restore(stateText);
        if (StateProperties.decode(restored).definition().isPresent()
                && rows.draft().current().ref(point.tag()) == null) {
            throw LalianException.data(
                    "Cannot undo " + name + ": another program has dropped its tag " + point.tag() + ".");
        }
        rows.draft().checkOut(point.tag());
        rows.draft().tag(point.tag(), null);
        rows.draft().edit(builder -> builder.setCurrentSchema(point.schemaId()));
        amend(restored, points);
    }

    Optional<String> metadataFile() {
        return Optional.ofNullable(base).map(TableMetadata::metadataFileLocation);
    }

    /** Refuses a copy of a project whose original still keeps the same remote warehouse. */
    void requireOwnCatalog() {
        String owner = properties.get(CATALOG);
        if (owner != null
                && locations
                        .separateCatalog()
                        .filter(own -> !own.toString().equals(owner))
                        .isPresent()
                && Files.exists(Path.of(owner))) {
            throw LalianException.usage("This project is a copy, and its table " + name + " belongs to the catalog "
                    + owner + ". Give the copy a `warehouse` of its own, and delete its .lalian folder.");
        }
    }

    RowStore rowsAtTag(String tag) {
        RowStore tagged = rowsAt(base);
        tagged.draft().checkOut(tag);
        return tagged;
    }

    /** The companion of the table, and of each undo point. */
    List<RowStore> companions() {
        return Stream.concat(Stream.of(stateText), undoPoints().stream().map(UndoPoint::state))
                .map(text -> text.get(COMPANION))
                .filter(Objects::nonNull)
                .distinct()
                .map(this::companionAt)
                .toList();
    }

    private void amend(Map<String, String> text, List<UndoPoint> points) {
        rows.draft().tag(CURRENT_TAG, rows.draft().current().currentSnapshot());
        finish(text, points);
    }

    private void finish(Map<String, String> text, List<UndoPoint> points) {
        rows.draft().expire();
        Map<String, String> next = new HashMap<>(rows.draft().current().properties());
        next.put(FORMAT, Integer.toString(FORMAT_VERSION));
        next.put(COMMITS, Long.toString(commits() + 1));
        locations.separateCatalog().ifPresent(file -> next.put(CATALOG, file.toString()));
        next.put(LAST_KEY, Long.toString(lastKey));
        StateProperties.replace(STATE, next, text);
        StateProperties.replace(UndoPoint.PREFIX, next, UndoPoint.encode(points));
        catalog.accept(rows.draft().current().replaceProperties(next));
    }

    /** Writes the companion's metadata, which nothing refers to until the commit. */
    private Map<String, String> encode(TableState next) {
        Map<String, String> text = StateProperties.encode(next);
        if (companion != null && companion.changed() && companion.hasSnapshot()) {
            String file = UUID.randomUUID() + ".metadata.json";
            companion.draft().expire();
            TableMetadataParser.write(
                    companion.draft().current(),
                    locations.io().newOutputFile(companion.draft().metadataFileLocation(file)));
            text.put(COMPANION, file);
        } else if (stateText.containsKey(COMPANION)) {
            text.put(COMPANION, stateText.get(COMPANION));
        }
        return text;
    }

    private RowStore rowsAt(@Nullable TableMetadata metadata) {
        return new RowStore(new Draft(locations.table(name), locations.io(), metadata), locations, RowStore::byId);
    }

    private RowStore companionAt(@Nullable String file) {
        Draft draft = new Draft(locations.companion(name), locations.io(), null);
        if (file != null) {
            draft.set(Damage.metadata(locations.io().newInputFile(draft.metadataFileLocation(file))));
        }
        return new RowStore(draft, locations, Field::name);
    }

    private long number(String property) {
        return Long.parseLong(properties.getOrDefault(property, "0"));
    }
}

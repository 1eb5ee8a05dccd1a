package io.lalian.hive.migrate;

import io.lalian.LalianException;
import io.lalian.engine.Engine;
import io.lalian.engine.Relation;
import io.lalian.engine.ResultColumn;
import io.lalian.hive.HiveFiles;
import io.lalian.plan.Workspace;
import io.lalian.project.FileFormat;
import io.lalian.project.FileSource;
import io.lalian.project.TextOptions;
import io.lalian.source.RawRows;
import io.lalian.source.Sources;
import io.lalian.source.text.TextSample;
import io.lalian.sql.Column;
import io.lalian.sql.Dialect;
import io.lalian.sql.Sql;
import io.lalian.sql.Type;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The rows of {@link HiveFiles}, under the files' own column names. */
record FileRows(Relation rows, List<ResultColumn> columns, String origin, Dialect dialect) {
    /** Elsewhere these extensions mean CSV. */
    private static final Pattern HIVE_TEXT = Pattern.compile(".*\\.(txt|dat)");

    /** {@code declared} gives types to those columns that the files have, and names to files that hold none. */
    static FileRows read(Workspace workspace, HiveFiles files, List<Column> declared) {
        TextOptions text = new TextOptions(
                files.delimiter(),
                Optional.empty(),
                files.columns(),
                Optional.empty(),
                Optional.empty(),
                TextOptions.Trim.NONE,
                Optional.empty(),
                Optional.empty());
        Engine engine = workspace.engine();
        Sources sources = new Sources(workspace.project(), engine);
        FileFormat format = files.format()
                .or(() -> sources.files(new FileSource(files.path(), Optional.empty(), text)).stream()
                        .findFirst()
                        .filter(file -> !HIVE_TEXT.matcher(file.name()).matches())
                        .flatMap(file -> TextSample.format(engine.storage(), file.location())))
                .orElse(FileFormat.HIVE_TEXT);
        RawRows read = sources.readFiles(
                new FileSource(files.path(), Optional.of(format), text),
                declared,
                workspace.warehouse().zone());
        return new FileRows(read.rows(), engine.columns(read.rows()), read.origin(), engine.dialect());
    }

    List<String> names() {
        return Sql.each(columns, ResultColumn::name);
    }

    Optional<ResultColumn> find(String name) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst();
    }

    boolean has(String name) {
        return find(name).isPresent();
    }

    ResultColumn require(String name) {
        return find(name)
                .orElseThrow(() -> LalianException.data(origin + " has no column " + name + ". Its columns are "
                        + String.join(", ", names()) + ". Use those names in the table's `key` and `layout`, or name"
                        + " the columns of files that hold no names with --columns."));
    }

    Type type(String name) {
        ResultColumn column = require(name);
        return column.type()
                .orElseThrow(() -> LalianException.data(origin + ", column " + name + ": no Lalian type holds "
                        + column.engineType() + ". Leave it out with `exclude: true`."));
    }

    /** A column in SQL. */
    String column(String name) {
        return dialect.identifier(require(name).name());
    }
}

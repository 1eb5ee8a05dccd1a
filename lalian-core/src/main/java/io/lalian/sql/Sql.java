package io.lalian.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SQL with named parts: {@code Sql.of("SELECT $columns FROM $rows").with("columns", …).with("rows", …)}. Parts are
 * filled in one pass, so a {@code $} in a user's text is never taken for a part.
 */
public final class Sql {
    private static final Pattern PART = Pattern.compile("\\$([a-zA-Z]+)");

    private final String template;
    private final Map<String, Object> parts;

    private Sql(String template, Map<String, Object> parts) {
        this.template = template;
        this.parts = parts;
    }

    public static Sql of(String template) {
        return new Sql(template, Map.of());
    }

    /** Fills in a part with SQL text, a number or a relation. A collection becomes a comma-separated list. */
    public Sql with(String name, Object part) {
        Map<String, Object> more = new HashMap<>(parts);
        more.put(name, part instanceof Collection<?> items ? join(items, ", ", String::valueOf) : part);
        return new Sql(template, more);
    }

    /** Shared parts, for several templates. */
    public static Sql parts() {
        return of("");
    }

    public String text() {
        return text(template);
    }

    /** Another template, filled in with these parts. */
    public String text(String other) {
        return PART.matcher(other)
                .replaceAll(found ->
                        Matcher.quoteReplacement(Objects.requireNonNull(parts.get(found.group(1)), found.group())
                                .toString()));
    }

    public static <T> List<String> each(Collection<T> items, Function<? super T, String> spelling) {
        return items.stream().<String>map(spelling).toList();
    }

    public static <T> String join(Collection<T> items, String separator, Function<? super T, String> spelling) {
        return String.join(separator, each(items, spelling));
    }

    /** Several lists of columns as one. */
    @SafeVarargs
    public static List<String> concat(List<String>... lists) {
        List<String> all = new ArrayList<>();
        for (List<String> list : lists) {
            all.addAll(list);
        }
        return all;
    }

    /** {@code alias.column} for each column. */
    public static List<String> in(String alias, List<String> columns) {
        return each(columns, column -> alias + "." + column);
    }

    /** Each column of whichever side of a full join has it. */
    public static List<String> either(String left, String right, List<String> columns) {
        return each(
                columns, column -> "coalesce(" + left + "." + column + ", " + right + "." + column + ") AS " + column);
    }

    /** Whether two aliases are equal in all of these columns, none of which may be NULL. */
    public static String equal(String left, String right, List<String> columns) {
        return all(each(columns, column -> left + "." + column + " = " + right + "." + column));
    }

    /** Whether two aliases differ in any of these columns. NULL equals NULL, and NaN equals NaN. */
    public static String differ(String left, String right, List<String> columns) {
        return any(each(columns, column -> left + "." + column + " IS DISTINCT FROM " + right + "." + column));
    }

    public static String all(List<String> conditions) {
        return balanced(conditions, " AND ", "TRUE");
    }

    public static String any(List<String> conditions) {
        return balanced(conditions, " OR ", "FALSE");
    }

    public static String unionAll(List<String> queries) {
        return balanced(queries, "\nUNION ALL\n", "");
    }

    /** The same columns of several relations, one after the other. */
    public static String unionOf(List<?> relations, String columns) {
        return unionAll(each(relations, rows -> "SELECT " + columns + " FROM " + rows));
    }

    /** Nests in halves, because parsers recurse once per operator and a table may have a thousand columns. */
    private static String balanced(List<String> terms, String operator, String none) {
        if (terms.size() < 2) {
            return terms.isEmpty() ? none : "(" + terms.get(0) + ")";
        }
        int half = terms.size() / 2;
        return "(" + balanced(terms.subList(0, half), operator, none) + operator
                + balanced(terms.subList(half, terms.size()), operator, none) + ")";
    }
}

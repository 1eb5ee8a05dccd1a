package io.lalian.init;

import io.lalian.LalianException;
import io.lalian.project.Secret;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDBC URL, taken apart so that its credentials stay out of the project file and of messages. */
final class JdbcUrl {
    private static final Pattern PARAMETER = Pattern.compile("[?;&(,:][\\w.-]+=");
    private static final Pattern LOGIN =
            Pattern.compile("(?s)^(?:(jdbc:oracle:\\w+:)([^/@]+)/(.*)(?=@)|(jdbc:[^/]*//)([^:]*)(?::(.*))?@)");
    private static final Pattern BEFORE_HOST = Pattern.compile("jdbc:[^/]*//[^:/?;(\\[]+:(?!\\d*[/?;,])[^@]*@");
    private static final Pattern SECRET = Pattern.compile("(?i).*" + Secret.WORDS + ".*");
    private static final Pattern DATABASE = Pattern.compile("(?<!/)[/:](\\p{L}[^/:.]*)(\\.\\w+)?$");

    private final String address;
    private final List<Parameter> parameters = new ArrayList<>();
    private Optional<String> user = Optional.empty();
    private Optional<String> password = Optional.empty();

    /** {@code lead} is the separator before it, and {@code tail} what follows a value in parentheses. */
    private record Parameter(char lead, String name, String value, String tail) {
        boolean isSecret() {
            return SECRET.matcher(name).matches();
        }
    }

    JdbcUrl(String url) {
        if (!url.startsWith("jdbc:")) {
            throw LalianException.usage(
                    "A database's URL starts with `jdbc:`, as in jdbc:mysql://localhost:3306/shop.");
        }
        Matcher parameter = PARAMETER.matcher(url);
        // A password before the host may hold what looks like a parameter.
        Matcher login = BEFORE_HOST.matcher(url);
        int at = parameter.find(login.lookingAt() ? login.end() : 0) ? parameter.start() : url.length();
        this.address = withoutLogin(url.substring(0, at));
        while (at < url.length()) {
            at = readParameter(url, at, parameter);
        }
    }

    private String withoutLogin(String start) {
        Matcher login = LOGIN.matcher(start);
        if (!login.find()) {
            return start;
        }
        int group = login.group(1) != null ? 1 : 4;
        UnaryOperator<String> meaning = text -> group == 1 ? text : percentDecoded(text.replace("+", "%2B"));
        user = Optional.of(login.group(group + 1)).map(meaning);
        password = Optional.ofNullable(login.group(group + 2)).map(meaning);
        return login.group(group) + start.substring(login.end());
    }

    /** A value runs up to the next parameter of its own style, so that a password may hold any other separator. */
    private int readParameter(String url, int at, Matcher parameter) {
        char lead = url.charAt(at);
        String separators = lead == '?' || lead == '&' ? "&" : lead == ';' || lead == ':' ? ";" : "(,?";
        int equals = url.indexOf('=', at);
        int end = url.length();
        for (int from = equals; parameter.find(from); from = parameter.start() + 1) {
            if (separators.indexOf(url.charAt(parameter.start())) >= 0) {
                end = parameter.start();
                break;
            }
        }
        String name = url.substring(at + 1, equals);
        String value = url.substring(equals + 1, end);
        int close = separators.length() > 1 && value.contains(")") ? value.lastIndexOf(')') : value.length();
        if (separators.length() == 1 && name.matches("(?i)user(name)?")) {
            user = Optional.of(decoded(value, lead));
        } else if (separators.length() == 1 && lead != ':' && name.matches("(?i)password|pwd")) {
            password = Optional.of(decoded(value, lead));
        } else {
            parameters.add(new Parameter(lead, name, value.substring(0, close), value.substring(close)));
        }
        return end;
    }

    /** The value as its driver reads it. */
    private String decoded(String value, char lead) {
        if (address.matches("(?s)jdbc:(postgresql|mysql):.*")) {
            return percentDecoded(value);
        }
        return lead == ';' ? value.replaceFirst(";$", "") : value;
    }

    private static String percentDecoded(String value) {
        try {
            return URLDecoder.decode(value, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw LalianException.usage("In a URL, write a user's or password's % as %25.");
        }
    }

    Optional<String> user() {
        return user;
    }

    Optional<String> password() {
        return password;
    }

    /** The URL to connect to, with no user or password. */
    String live() {
        return spelled(Parameter::value);
    }

    /** The URL for the project file, in which any other secret, such as a key store's password, is a variable. */
    String written(String connection) {
        return spelled(parameter ->
                parameter.isSecret() ? "${" + variable(connection, parameter.name()) + "}" : parameter.value());
    }

    List<String> otherVariables(String connection) {
        return parameters.stream()
                .filter(Parameter::isSecret)
                .map(parameter -> variable(connection, parameter.name()))
                .toList();
    }

    private String spelled(Function<Parameter, String> value) {
        StringBuilder url = new StringBuilder(address);
        boolean query = false;
        for (Parameter parameter : parameters) {
            boolean inQuery = parameter.lead() == '?' || parameter.lead() == '&';
            url.append(inQuery && !query ? '?' : parameter.lead())
                    .append(parameter.name())
                    .append('=')
                    .append(value.apply(parameter))
                    .append(parameter.tail());
            query |= inQuery;
        }
        return url.toString();
    }

    /** A word for the database, to name its connection by. */
    String database() {
        return parameters.stream()
                .filter(parameter -> parameter.name().matches("(?i)database(name)?"))
                .map(Parameter::value)
                .findFirst()
                .or(() -> Optional.of(DATABASE.matcher(address))
                        .filter(Matcher::find)
                        .map(found -> found.group(1)))
                .orElse("db");
    }

    /** A table's or column's name as this database's SQL quotes it. */
    String quoted(String name) {
        String mark = address.matches("(?s)jdbc:(mysql|mariadb):.*") ? "`" : "\"";
        return mark + name.replace(mark, mark + mark) + mark;
    }

    /** The environment variable for one of a connection's secrets. */
    static String variable(String connection, String secret) {
        String start = connection.matches("[a-zA-Z]\\w*") ? connection : "DB_" + connection.replaceAll("\\W", "");
        return (start + "_" + secret).replaceAll("[\\W_]+", "_").toUpperCase(Locale.ROOT);
    }
}

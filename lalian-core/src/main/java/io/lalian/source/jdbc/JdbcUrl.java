package io.lalian.source.jdbc;

import io.lalian.project.Secret;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A URL of a bundled driver, taken apart so that no password is in what the driver may log.
 *
 * @param scheme such as {@code jdbc:mysql://}
 * @param address the hosts and the database
 * @param parameters as written, with the user and password of {@code user:password@host} among them
 */
record JdbcUrl(String scheme, String address, Map<String, String> parameters) {
    private static final String HOST = "(?:\\[[^\\]]*]|[^:/?@,\\[]*)(?::\\d+)?";
    private static final Pattern SYNTAX = Pattern.compile(
            "(?<scheme>jdbc:(?:\\w+:)+//)(?:(?<user>[^:/?@]*)(?::(?<password>.*?))?@)??"
                    + ("(?<address>" + HOST + "(?:," + HOST + ")*(?:/[^/?@;&=]*)?)")
                    + "(?:\\?(?<query>.*))?",
            Pattern.DOTALL);
    private static final Pattern SECRET = Pattern.compile("(?i)" + Secret.WORDS + "\\w*\\s*=\\s*(\\{[^}]*}|[^&;)]+)");
    private static final Pattern BEFORE_HOST = Pattern.compile("(?://[^:/@]*:|^jdbc:[\\w:]+:[^:/@]+/)(.+)@");
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    static Optional<JdbcUrl> parse(String url) {
        Matcher parts = SYNTAX.matcher(url.replaceFirst("^jdbc:postgresql:(?!//)/?", "jdbc:postgresql://localhost/"));
        if (!parts.matches() || SECRET.matcher(parts.group("address")).find()) {
            return Optional.empty();
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String pair : Objects.requireNonNullElse(parts.group("query"), "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (!sides[0].isEmpty()) {
                parameters.put(sides[0], sides.length == 1 ? "" : sides[1]);
            }
        }
        for (String name : List.of("user", "password")) {
            if (parts.group(name) != null) {
                parameters.put(name, parts.group(name).replace("+", "%2B"));
            }
        }
        // A server would repeat "user=etl;password=secret" in its refusal, which the driver logs.
        if (SECRET.matcher(parameters.getOrDefault("user", "")).find()) {
            return Optional.empty();
        }
        return Optional.of(new JdbcUrl(parts.group("scheme"), parts.group("address"), parameters));
    }

    /** Whatever looks like a password in any driver's URL, as written and as decoded. */
    static List<String> secrets(String url) {
        return Stream.of(SECRET, BEFORE_HOST)
                .flatMap(pattern -> pattern.matcher(url).results())
                .map(found -> found.group(1))
                .flatMap(secret -> Stream.of(secret, decode(secret), secret.replaceAll("^[{\"]|[}\"]$", "")))
                .toList();
    }

    static String decode(String value) {
        return URLDecoder.decode(STRAY_PERCENT.matcher(value).replaceAll("%25"), StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return scheme + address;
    }
}

package io.lalian.project;

import io.lalian.LalianException;
import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text that may hold a password or {@code ${VAR}} references, and so is never shown. */
public final class Secret implements Serializable {
    private static final long serialVersionUID = 1L;
    /** A regular expression for the words that mark a URL's parameter as secret, in lower case. */
    public static final String WORDS = "(?:passw|pwd|secret|token|credential|accesskey)";

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

    private final String template;

    public Secret(String template) {
        this.template = template;
    }

    /** The text with its variables filled in. Commands that never call this don't need them to be set. */
    public String reveal() {
        return VARIABLE.matcher(template).replaceAll(found -> {
            String value = System.getenv(found.group(1));
            if (value == null) {
                throw LalianException.usage(
                        "The project uses ${" + found.group(1) + "}, but that environment variable is not set.");
            }
            return Matcher.quoteReplacement(value);
        });
    }

    /** Whether this is the text that the project file holds, before any variable is filled in. */
    public boolean isWrittenAs(String text) {
        return template.equals(text);
    }

    @Override
    public String toString() {
        return "****";
    }
}

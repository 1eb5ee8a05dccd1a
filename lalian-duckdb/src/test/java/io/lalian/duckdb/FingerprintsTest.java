package io.lalian.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Row;
import io.lalian.sql.Sql;
import io.lalian.sql.Type;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Families of rows that differ as little as they can, among them those that DuckDB's own hash takes for equal. */
class FingerprintsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            string        | repeat('x', p) ~ chr(i + 32) ~ repeat('x', 7) ~ chr(j + 32) ~ repeat('x', 24 - p)  | 'x'
            string        | repeat('x', p) ~ chr(i + 32) ~ repeat('x', 15) ~ chr(j + 32) ~ repeat('x', 24 - p) | 'x'
            string        | repeat('x', p) ~ chr(i + 32)                                                       | repeat('x', p) ~ chr(j + 32)
            string        | repeat('x', i)                                                                     | repeat('x', j) ~ p
            binary        | encode(repeat('x', p) ~ chr(i + 32) ~ repeat('x', 7) ~ chr(j + 32) ~ repeat('x', 24 - p)) | NULL
            decimal(38,2) | (i - 40) * 0.01                                                                    | (j - 40 + p * 100) * 0.01
            long          | nullif(i, 1) * 4294967296                                                                 | nullif(j + p * 100, 1)
            double        | nullif(i, 1) - 40                                                                  | (j - 40) / 4 + p * 100
            """)
    void rowsThatDifferHaveDifferentFingerprints(String typeName, String a, String b) {
        Type type = typeName.startsWith("decimal")
                ? Type.decimal(38, 2)
                : Type.of(Type.Kind.valueOf(typeName.toUpperCase(Locale.ROOT)));
        try (Engine engine = new DuckDbProvider().start(OptionalLong.empty())) {
            Row counts = engine.row(Sql.of("""
                    SELECT count(DISTINCT (a, b)), count(DISTINCT $fingerprint) FROM (
                      SELECT $a AS a, $b AS b
                      FROM (SELECT range::INT AS i FROM range(95)), (SELECT range::INT AS j FROM range(95)), (SELECT range::INT AS p FROM range(16))
                    )""")
                    .with(
                            "fingerprint",
                            Fingerprints.ofValues(List.of(new Field(1, "a", type), new Field(2, "b", type))))
                    .with("a", engine.dialect().cast(a.replace("~", "||"), type))
                    .with("b", engine.dialect().cast(b.replace("~", "||"), type))
                    .text());

            assertThat(counts.number(1)).isEqualTo(counts.number(0)).isGreaterThan(100_000);
        }
    }
}

package io.lalian.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import io.lalian.Lalian;
import io.lalian.LoadRequest;
import io.lalian.engine.Row;
import io.lalian.sql.Values;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that are large in one direction each. */
class LimitsTest {
    @TempDir
    Path folder;

    @Test
    void aThousandColumns() {
        Site site = Site.create(folder, "tables: {t: {source: {file: 't-{date}.csv'}, key: c0}}");
        for (int night : List.of(0, 2, 1)) {
            site.write(
                            "t-" + Site.day(night) + ".csv",
                            Site.csv(
                                    cells(column -> "c" + column),
                                    20,
                                    id -> cells(
                                            column -> column == 999 && id == 7 ? "night" + night : id + "-" + column)))
                    .load();
        }
        assertThat(site.rows("SELECT count(*) FROM t")).containsExactly("22");
        assertThat(site.rows("SELECT version, c500, c999 FROM t WHERE c0 = '7-0'"))
                .containsExactly("1|7-500|night0", "2|7-500|night1", "3|7-500|night2");
    }

    /** Ten years take minutes, so the default is less: {@code -Dlimits.dates=3650} loads them all. */
    @Test
    void manyDatesAndALateOneAmongThem() {
        int dates = Integer.getInteger("limits.dates", 100);
        Site site = Site.create(folder, "tables: {t: {source: {file: 't-{date}.csv'}, key: id}}");
        IntStream.range(0, dates).filter(night -> night != dates / 2).forEach(night -> writeNight(site, night - dates));
        site.load();
        writeNight(site, dates / 2 - dates);
        assertThat(site.load().tables().get(0).dates()).containsExactly(Site.day(dates / 2 - dates));
        assertThat(
                        site.rows(
                                "SELECT id, count(*), max(version), max(valid_to - valid_from) FILTER (NOT is_current) FROM t GROUP BY id"))
                .containsExactly("busy|" + dates + "|" + dates + "|1", "still|1|1|NULL");
        assertThat(site.files("warehouse")).hasSizeLessThan(200);
    }

    @Test
    void aKeyWithAHundredThousandVersions() {
        Site site = Site.create(folder, """
                tables:
                  t:
                    source: {file: "t-{date}.csv"}
                    mode: changes
                    key: id
                    changed_at: seen
                    surrogate_key: sk
                    columns: {seen: timestamp, v: {previous_as: was}}
                  f:
                    kind: fact
                    source: {file: "f-{date}.csv"}
                    key: n
                    at: seen
                    columns: {seen: timestamp}
                    lookups: {sk: {table: t, by: id}}
                """);
        site.write("t-2024-01-01.csv", Site.csv("id,v,seen", 100_000, n -> "k," + n + "," + minute(n)))
                .write("f-2024-01-01.csv", Site.csv("n,id,seen", 100_000, n -> n + ",k," + minute(n)))
                .load();
        site.write("t-2024-01-02.csv", "id,v,seen\nk,first," + minute(-1) + "\n")
                .load();
        assertThat(site.rows("SELECT count(*), max(version), max(was) FILTER (v = '0') FROM t WHERE sk > 0"))
                .containsExactly("100001|100001|first");
        assertThat(site.rows("SELECT count(*) FROM f JOIN t USING (sk) WHERE n = v"))
                .containsExactly("100000");
        assertThat(site.violations()).isEmpty();
    }

    @Test
    void aLoadLargerThanItsMemorySpills() throws IOException {
        Site site = Site.create(folder, """
                memory: 200MB
                tables:
                  t: {source: {file: "t-{date}.csv"}, key: id, columns: {id: int}}
                """);
        String padding = "x".repeat(200);
        try (Lalian lalian = Lalian.open(folder)) {
            for (int night = 0; night < 2; night++) {
                Path file = folder.resolve("t-" + Site.day(night) + ".csv");
                int changed = night * 1000;
                try (Writer out = Files.newBufferedWriter(file)) {
                    out.write("id,v\n");
                    for (int id = 0; id < 3_000_000; id++) {
                        out.write(id + "," + (id < changed ? -1 : id) + padding + "\n");
                    }
                }
                assertThat(Files.size(file)).isGreaterThan(550L << 20);
                lalian.load(LoadRequest.catchUp()).orThrow();
            }
            List<Row> cap = new ArrayList<>();
            lalian.query("SELECT current_setting('memory_limit')", Optional.empty(), cap::add);
            assertThat(cap.get(0).value(0)).asString().matches("(190\\.7|200\\.0) MiB");
        }
        assertThat(site.rows("SELECT count(*), count(*) FILTER (is_current) FROM t"))
                .containsExactly("3001000|3000000");
    }

    private static void writeNight(Site site, int night) {
        site.write("t-" + Site.day(night) + ".csv", "id,v\nstill,a\nbusy," + night + "\n");
    }

    private static String cells(IntFunction<String> cell) {
        return IntStream.range(0, 1000).mapToObj(cell).collect(Collectors.joining(","));
    }

    private static String minute(int number) {
        return Values.text(LocalDateTime.of(2023, 1, 1, 0, 0).plusMinutes(number));
    }
}

package io.lalian.plan.history;

import io.lalian.engine.Engine;
import io.lalian.engine.Relation;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a {@link Find} found.
 *
 * @param newcomers keys of a first load that are observed just once, and so need no {@link Timeline}
 * @param successions the {@link Successors#edits} of keys that need none either
 */
record Found(
        Optional<Newcomers> newcomers,
        Optional<Relation> successions,
        Optional<Rebuild> rebuild,
        boolean companionChanged) {
    /** Just these keys to rebuild. */
    static Found of(Optional<Rebuild> rebuild, boolean companionChanged) {
        return new Found(Optional.empty(), Optional.empty(), rebuild, companionChanged);
    }

    /** Rows of the table's data, so many of them, and the SQL for when each starts. */
    record Newcomers(Relation rows, Supplier<Relation> numbered, long count, String start) {
        static Newcomers of(Engine engine, Relation rows, String start) {
            return new Newcomers(rows, () -> engine.numbered(rows), engine.count(rows), start);
        }
    }

    /** The {@link Events} of some keys, and the stored versions that those events account for. */
    record Rebuild(Events.Query events, Relation stored) {}
}

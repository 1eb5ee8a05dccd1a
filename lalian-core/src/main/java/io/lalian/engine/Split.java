package io.lalian.engine;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A part of a source that Java code reads, on whichever machine the engine sends it to. */
public interface Split extends Serializable {
    Reader open() throws IOException;

    /** The rows of one split. */
    interface Reader extends Closeable {
        /** Rows of so many values each. */
        static Reader of(Iterator<?> values, int width) {
            return new Reader() {
                @Override
                public boolean next(@Nullable Object[] row) {
                    boolean more = values.hasNext();
                    for (int i = 0; more && i < width; i++) {
                        row[i] = values.next();
                    }
                    return more;
                }

                @Override
                public void close() {}
            };
        }

        /**
         * Puts the next row into {@code row}, in the Java values of {@link io.lalian.sql.Type.Kind}.
         *
         * @return false after the last row
         */
        boolean next(@Nullable Object[] row) throws IOException;
    }
}

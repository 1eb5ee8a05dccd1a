package io.lalian.load;

import io.lalian.LalianException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.NotFoundException;

/** Words the file system's failures for users. */
public final class Failures {
    private Failures() {}

    public static <T> T explained(Supplier<T> work) {
        try {
            return work.get();
        } catch (NotFoundException e) {
            throw new LalianException(
                    LalianException.Kind.DATA,
                    "A file of the warehouse is missing. Restore it from a backup: " + e.getMessage(),
                    e);
        } catch (UncheckedIOException e) {
            String cause = LalianException.reason(e);
            boolean forbidden = cause.contains("Permission denied") || cause.contains("Read-only file system");
            throw new LalianException(
                    forbidden ? LalianException.Kind.USAGE : LalianException.Kind.RETRY,
                    "Cannot read or write a file: " + cause,
                    e);
        }
    }
}

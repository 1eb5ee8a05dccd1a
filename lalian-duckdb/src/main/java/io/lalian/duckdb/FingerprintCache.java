package io.lalian.duckdb;

import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.LocalStorage;
import io.lalian.engine.Sieve.DataFile;
import io.lalian.engine.Sieve.DataFiles;
import io.lalian.engine.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;

/**
 * The fingerprints of data files' rows, kept so that a night need not hash what the table stores. A file of the cache
 * has eight bytes for each position in its data file, then a checksum. Its name stands for all that they depend on, and
 * one that is missing or damaged is computed again.
 */
final class FingerprintCache {
    private final Engine engine;

    private final PairFunction pairs;
    private final DataFiles files;
    private final List<Field> values;
    private final Path folder;
    private final String recipe;

    FingerprintCache(Engine engine, PairFunction pairs, DataFiles files, List<Field> values) {
        this.engine = engine;

        this.pairs = pairs;
        this.files = files;
        this.values = values;
        this.folder = LocalStorage.path(files.cache());
        this.recipe = engine.row("SELECT version()").value(0) + Fingerprints.ofValues(values) + values;
    }

    /** SQL for where a scanned row lies. */
    static String place() {
        return "(CAST(" + Engine.FILE + " AS BIGINT) << 32) + " + Engine.POSITION;
    }

    /** The fingerprint of the row at each {@link #place}. */
    LongUnaryOperator open() {
        LongBuffer[] byIndex = new LongBuffer
                [files.all().stream().mapToInt(DataFile::index).max().orElse(0) + 1];
        try {
            for (DataFile file : files.all()) {
                Optional<ByteBuffer> kept = read(file);
                byIndex[file.index()] = (kept.isPresent() ? kept.get() : compute(file)).asLongBuffer();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return place -> byIndex[(int) (place >> 32)].get((int) place);
    }

    /** Leaves the folder with the fingerprints of just these files. */
    void update() {
        Set<Path> wanted = files.all().stream().map(this::path).collect(Collectors.toSet());
        try {
            for (Storage.Entry entry : engine.storage().list(files.cache())) {
                if (!entry.folder() && !wanted.contains(folder.resolve(entry.name()))) {
                    engine.storage().io().deleteFile(entry.location());
                }
            }
            for (DataFile file : files.all()) {
                if (Files.notExists(path(file))) {
                    compute(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<ByteBuffer> read(DataFile file) throws IOException {
        try (FileChannel channel = FileChannel.open(path(file))) {
            return channel.size() != size(file)
                    ? Optional.empty()
                    : Optional.<ByteBuffer>of(channel.map(FileChannel.MapMode.READ_ONLY, 0, size(file)))
                            .map(bytes -> bytes.order(ByteOrder.LITTLE_ENDIAN))
                            .filter(bytes -> bytes.getLong(size(file) - Long.BYTES) == checksum(bytes));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private ByteBuffer compute(DataFile file) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(size(file)).order(ByteOrder.LITTLE_ENDIAN);
        pairs.show(
                engine.scan("fingerprints", List.of(file.path()), values),
                Engine.POSITION,
                Fingerprints.ofValues(values),
                (positions, fingerprints, pick) -> {
                    for (int row = 0; row < positions.length; row++) {
                        bytes.putLong((int) positions[row] * Long.BYTES, fingerprints[row]);
                    }
                });
        bytes.putLong(size(file) - Long.BYTES, checksum(bytes));
        // Another load may have the old file mapped, so that is replaced and not written over.
        Path partial = Files.createDirectories(folder).resolve(UUID.randomUUID() + ".partial");
        Files.move(Files.write(partial, bytes.array()), path(file), StandardCopyOption.ATOMIC_MOVE);
        return bytes;
    }

    private Path path(DataFile file) {
        String name = LocalStorage.path(file.path()).getFileName() + recipe;
        return folder.resolve(
                UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).toString());
    }

    private static int size(DataFile file) {
        return Math.toIntExact((file.rows() + 1) * Long.BYTES);
    }

    private static long checksum(ByteBuffer bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.slice(0, bytes.capacity() - Long.BYTES));
        return checksum.getValue();
    }
}

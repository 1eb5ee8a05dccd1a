package io.lalian.testkit;

import io.lalian.engine.Engine;
import io.lalian.engine.Field;
import io.lalian.engine.Sieve;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.DataFiles;

/** Makes an engine treat the small tables of tests as it treats large ones. */
public final class Sifting {
    private Sifting() {}

    /** The same engine, whose {@link Sieve} takes any number of rows. */
    public static Engine always(Engine engine) {
        return (Engine) Proxy.newProxyInstance(
                Engine.class.getClassLoader(), engine.getClass().getInterfaces(), (proxy, method, args) -> {
                    try {
                        Object result = method.invoke(engine, args);
                        return result instanceof Sieve sieve ? new Eager(sieve) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private record Eager(Sieve sieve) implements Sieve {
        @Override
        public boolean worthwhile(long rows) {
            return true;
        }

        @Override
        public Optional<Rest> sift(Side before, Side after) {
            return sieve.sift(before, after);
        }

        @Override
        public void prepare(DataFiles files, List<Field> values) {
            sieve.prepare(files, values);
        }
    }
}

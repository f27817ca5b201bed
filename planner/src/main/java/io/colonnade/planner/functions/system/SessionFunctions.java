package io.colonnade.planner.functions.system;

import static io.colonnade.planner.types.Types.BIGINT;
import static io.colonnade.planner.types.Types.BOOLEAN;
import static io.colonnade.planner.types.Types.DOUBLE;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.REGCLASS;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.VOID;
import static io.colonnade.planner.types.Types.arrayOf;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.Conversions;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Declares the functions that read or change the session. */
public final class SessionFunctions {
    private SessionFunctions() {}

    public static void declare(Declarations f) {
        declareSequences(f);
        declareSettings(f);
        declareLocks(f);
    }

    private static void declareSequences(Declarations f) {
        if (f.named("nextval", "Advances a sequence and returns its new value.")) {
            onSequence(f, a -> a.environment().nextValue(a.text(0)));
        }
        if (f.named("currval", "What `nextval` last gave this session from the sequence.")) {
            onSequence(f, a -> a.environment().currentValue(a.text(0)));
        }
        if (f.named("pg_sequence_last_value", "What any session last took from the sequence.")) {
            onSequence(f, a -> a.environment().lastValue(a.text(0)));
        }
        if (f.named("lastval", "What `nextval` last gave this session.")) {
            f.takes().unrepeatable().returns(BIGINT, a -> a.environment().currentValue(null));
        }
        if (f.named("setval", "Sets a sequence; with false, `nextval` gives this very value next.")) {
            for (SqlType name : List.of(TEXT, REGCLASS)) {
                f.takes(name, BIGINT, BOOLEAN).optional(1).unrepeatable().returns(BIGINT, a -> {
                    a.environment().setValue(a.text(0), a.whole(1), a.count() < 3 || a.bool(2));
                    return a.value(1);
                });
            }
        }
        if (f.named("pg_get_serial_sequence", "The sequence behind a table's serial or identity column.")) {
            f.takes(TEXT, TEXT).stable().returns(TEXT, a -> a.environment().serialSequence(a.text(0), a.text(1)));
        }
        if (f.named("to_regclass", "The relation of a name, or NULL if there is none.")) {
            f.takes(TEXT)
                    .stable()
                    .returns(
                            REGCLASS,
                            a -> a.environment().relationId(a.text(0)) == null
                                    ? null
                                    : Conversions.convert(a.text(0), TEXT, REGCLASS, true, a.environment()));
        }
    }

    private static void onSequence(Declarations f, Body body) {
        f.takes(TEXT).unrepeatable().returns(BIGINT, body);
        f.takes(REGCLASS).unrepeatable().returns(BIGINT, body);
    }

    private static void declareSettings(Declarations f) {
        if (f.named("current_setting", "The value of a setting; with true, NULL if there is no such setting.")) {
            f.takes(TEXT, BOOLEAN).optional(1).stable().returns(TEXT, a -> {
                String value = a.environment().setting(a.text(0));
                if (value == null && (a.count() < 2 || !a.bool(1))) {
                    throw new SqlError(
                            SqlState.UNDEFINED_OBJECT, "unrecognized configuration parameter \"" + a.text(0) + "\"");
                }
                return value;
            });
        }
        if (f.named("set_config", "Changes a setting; with true, only for this transaction.")) {
            f.takes(TEXT, TEXT, BOOLEAN).unrepeatable().seesNulls().returns(TEXT, a -> {
                if (a.nullable(0) == null) {
                    throw new SqlError(SqlState.NULL_VALUE_NOT_ALLOWED, "SET requires parameter name");
                }
                a.environment().changeSetting(a.text(0), (String) a.nullable(1), Objects.equals(a.nullable(2), true));
                return a.environment().setting(a.text(0));
            });
        }
        if (f.named("current_database current_catalog", "The database's name.")) {
            f.takes().stable().returns(TEXT, a -> a.environment().databaseName());
        }
        if (f.named("current_user session_user current_role user", "The name given when connecting.")) {
            f.takes().stable().returns(TEXT, a -> a.environment().userName());
        }
        if (f.named("current_schema", "The first schema of the search path that exists.")) {
            f.takes()
                    .stable()
                    .returns(
                            TEXT,
                            a -> a.environment().searchPath().isEmpty()
                                    ? null
                                    : a.environment().searchPath().get(0));
        }
        if (f.named("current_schemas", "The schemas of the search path; with true, `pg_catalog` too.")) {
            f.takes(BOOLEAN).stable().returns(arrayOf(TEXT), a -> {
                List<String> path = new ArrayList<>(a.environment().searchPath());
                if (a.bool(0) && !path.contains("pg_catalog")) {
                    path.add(0, "pg_catalog");
                }
                return ArrayType.valueOf(path);
            });
        }
        if (f.named("version", "The dialect's version and the product's name.")) {
            f.takes()
                    .stable()
                    .returns(
                            TEXT,
                            a -> "PostgreSQL " + a.environment().setting("server_version") + " dialect, on Colonnade");
        }
        if (f.named("pg_backend_pid", "A number that tells this session from the others.")) {
            f.takes().stable().returns(INTEGER, a -> (long) a.environment().sessionId());
        }
        if (f.named("pg_sleep", "Waits for so many seconds.")) {
            f.takes(DOUBLE).unrepeatable().returns(VOID, SessionFunctions::sleep);
        }
        if (f.named("gen_random_uuid uuid_generate_v4", "A random UUID.")) {
            f.takes().unrepeatable().returns(Types.UUID, a -> UUID.randomUUID());
        }
    }

    private static String sleep(Arguments a) {
        long start = System.nanoTime();
        while ((double) (System.nanoTime() - start) < a.real(0) * 1e9) {
            a.environment().checkCancelled();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
        return "";
    }

    private static void declareLocks(Declarations f) {
        for (String sharing : List.of("", "_shared")) {
            boolean shared = !sharing.isEmpty();
            String lock = shared ? "a shared advisory lock" : "an exclusive advisory lock";
            for (String scope : List.of("", "xact_")) {
                boolean forTransaction = !scope.isEmpty();
                String until = forTransaction ? " for the transaction" : " for the session";
                if (f.named("pg_advisory_" + scope + "lock" + sharing, "Waits for " + lock + until + ".")) {
                    onKey(f, VOID, a -> {
                        a.environment().lockAdvisory(key(a), shared, forTransaction, true);
                        return "";
                    });
                }
                if (f.named(
                        "pg_try_advisory_" + scope + "lock" + sharing, "Takes " + lock + until + " if it is free.")) {
                    onKey(f, BOOLEAN, a -> a.environment().lockAdvisory(key(a), shared, forTransaction, false));
                }
            }
            if (f.named("pg_advisory_unlock" + sharing, "Gives back " + lock + " of the session.")) {
                onKey(f, BOOLEAN, a -> a.environment().unlockAdvisory(key(a), shared));
            }
        }
        if (f.named("pg_advisory_unlock_all", "Gives back all advisory locks of the session.")) {
            f.takes().unrepeatable().returns(VOID, a -> {
                a.environment().unlockAllAdvisory();
                return "";
            });
        }
    }

    private static void onKey(Declarations f, SqlType result, Body body) {
        f.takes(BIGINT).unrepeatable().returns(result, body);
        f.takes(INTEGER, INTEGER).unrepeatable().returns(result, body);
    }

    /** A pair of integers never names the same lock as one bigint. */
    private static String key(Arguments a) {
        return a.asList().toString();
    }
}

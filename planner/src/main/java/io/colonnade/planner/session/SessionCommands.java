package io.colonnade.planner.session;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.settings.SettingValues;
import io.colonnade.planner.settings.Settings;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.SessionCommand;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.describe.Quoting;
import io.colonnade.storage.table.Table;
import io.colonnade.storage.transaction.LockMode;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Runs the statements about the transaction, the session and the database as a whole. */
final class SessionCommands {
    private final SessionContext context;
    private final StatementRunner runner;
    private final TransactionBlock block;

    SessionCommands(SessionContext context, StatementRunner runner) {
        this.context = context;
        this.runner = runner;
        block = context.block;
    }

    static List<OutputColumn> columnsOf(SessionCommand.Show show) {
        String name = switch (show.name()) {
            case Settings.TIME_ZONE -> "TimeZone";
            case "datestyle" -> "DateStyle";
            case "intervalstyle" -> "IntervalStyle";
            default -> show.name();
        };
        return List.of(new OutputColumn(name, Types.TEXT));
    }

    static Result textRows(List<OutputColumn> column, List<String> lines) {
        VectorBuilder values = VectorBuilder.of(Kind.BYTES, lines.size());
        for (String line : lines) {
            Types.TEXT.append(values, line);
        }
        return new Result(column, Result.NO_COUNT, new Rows(lines.size(), new Vector[] {values.view()}), null);
    }

    Result run(SessionCommand command) {
        if (command instanceof SessionCommand.Commit commit) {
            end(true, commit.chain());
        } else if (command instanceof SessionCommand.Rollback rollback) {
            end(false, rollback.chain());
        } else if (command instanceof SessionCommand.RollbackTo rollback) {
            block.requireExplicit("ROLLBACK TO SAVEPOINT");
            block.rollBackTo(rollback.name());
        } else if (command instanceof SessionCommand.Show show) {
            block.requireUsable();
            return show(show);
        } else {
            block.requireUsable();
            runInHealthyTransaction(command);
        }
        return new Result(0);
    }

    private void runInHealthyTransaction(SessionCommand command) {
        if (command instanceof SessionCommand.Begin begin) {
            if (block.isExplicit()) {
                context.warn(SqlState.ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress");
            }
            block.makeExplicit();
            block.setModes(begin.modes());
        } else if (command instanceof SessionCommand.Savepoint savepoint) {
            block.requireExplicit("SAVEPOINT");
            block.savepoint(savepoint.name());
        } else if (command instanceof SessionCommand.Release release) {
            block.requireExplicit("RELEASE SAVEPOINT");
            block.release(release.name());
        } else if (command instanceof SessionCommand.SetTransaction set) {
            setTransaction(set);
        } else if (command instanceof SessionCommand.SetSetting set) {
            set(set);
        } else if (command instanceof SessionCommand.Discard discard) {
            discard(discard.what());
        } else if (command instanceof SessionCommand.DropDatabase drop) {
            requireNoBlock("DROP DATABASE");
            if (block.readOnly) {
                throw SessionContext.readOnly("DROP DATABASE");
            } else if (!Database.drop(drop.name(), drop.ifExists(), context.database)) {
                context.notice("database \"" + drop.name() + "\" does not exist, skipping");
            }
        } else {
            boolean hadQueried = block.hasQueried;
            runner.utilities().retrying(new UtilityRunner.Work() {
                @Override
                public long run() {
                    runOnTables(command);
                    return 0;
                }
            });
            if (!hadQueried) {
                // These take no snapshot in PostgreSQL, so that one taken after LOCK TABLE sees the last writer's rows.
                block.forgetSnapshot();
            }
        }
    }

    private void runOnTables(SessionCommand command) {
        if (command instanceof SessionCommand.LockTables lock) {
            block.requireExplicit("LOCK TABLE");
            for (QualifiedName name : lock.tables()) {
                lock(context.namespace().table(name), lock.mode(), lock.nowait());
            }
        } else if (command instanceof SessionCommand.SetConstraints set) {
            List<Integer> ids = new ArrayList<>();
            for (QualifiedName name : set.names()) {
                ids.addAll(deferrableConstraints(name));
            }
            context.pendingChecks().setDeferred(ids, set.deferred());
        } else if (command instanceof SessionCommand.Maintain maintain) {
            // Statistics are always current, and writers compact as they go.
            if (maintain.verb().equals("vacuum")) {
                requireNoBlock("VACUUM");
            }
            for (QualifiedName name : maintain.tables()) {
                if (!maintain.verb().equals("reindex") || context.namespace().findIndexedTable(name) == null) {
                    context.namespace().relation(name);
                }
            }
            if ((maintain.verb().equals("vacuum") || maintain.verb().equals("checkpoint"))
                    && !block.isAlwaysReadOnly()) {
                context.database.checkpoint();
            }
        }
    }

    private void end(boolean commit, boolean chain) {
        if (chain) {
            block.requireExplicit((commit ? "COMMIT" : "ROLLBACK") + " AND CHAIN");
        } else if (!block.isExplicit()) {
            context.warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress");
        }
        SessionCommand.Modes modes = new SessionCommand.Modes(block.isolation, block.readOnly);
        if (commit) {
            runner.commit();
        } else {
            runner.rollBack();
        }
        if (chain) {
            block.enter();
            block.makeExplicit();
            block.setModes(modes);
        }
    }

    private Result show(SessionCommand.Show show) {
        String value = block.setting(show.name());
        if (value == null) {
            throw show.name().equals("all") ? SqlError.unsupported("SHOW ALL") : Settings.unknown(show.name());
        }
        return textRows(columnsOf(show), List.of(value));
    }

    private void set(SessionCommand.SetSetting set) {
        StringJoiner value = new StringJoiner(", ");
        for (String part : set.values()) {
            value.add(set.name().equals(Settings.SEARCH_PATH) ? Quoting.identifier(part) : part);
        }
        block.set(set.name(), set.values().isEmpty() ? null : value.toString(), set.local());
    }

    private void setTransaction(SessionCommand.SetTransaction set) {
        SessionCommand.Modes modes = set.modes();
        if (!set.session()) {
            block.setModes(modes);
            return;
        }
        if (modes.isolation() != null) {
            block.set(Settings.DEFAULT_ISOLATION, SettingValues.text(modes.isolation()), false);
        }
        if (modes.readOnly() != null) {
            block.set(Settings.DEFAULT_READ_ONLY, modes.readOnly().toString(), false);
        }
    }

    private void discard(String what) {
        boolean all = what.equals("all");
        if (all) {
            requireNoBlock("DISCARD ALL");
            block.set("all", null, false);
            context.environment.unlockAllAdvisory();
        }
        if (all || what.equals("sequences")) {
            context.environment.forgetSequences();
        }
        if (all || what.equals("temp")) {
            runner.utilities().dropTemporaryObjects();
        }
        runner.plans.clear();
    }

    /** Readers never wait, so a lock keeps out only writers and other lockers. */
    private void lock(TableDefinition table, String name, boolean nowait) {
        LockMode mode = switch (name) {
            case "access share", "row share" -> LockMode.RELY;
            case "row exclusive", "share update exclusive" -> LockMode.WRITE;
            case "share" -> LockMode.SHARE;
            default -> LockMode.EXCLUSIVE;
        };
        synchronized (block.latch) {
            Table rows = context.storage(table.id());
            if (nowait && rows.lock().blocker(block.transaction, mode) != null) {
                throw new SqlError(
                        SqlState.LOCK_NOT_AVAILABLE, "could not obtain lock on relation \"" + table.name() + "\"");
            }
            context.lockTable(rows, mode);
        }
    }

    private List<Integer> deferrableConstraints(QualifiedName name) {
        List<Integer> ids = new ArrayList<>();
        for (String schema : context.namespace().schemasFor(name)) {
            for (TableDefinition table : block.catalog.tables()) {
                int id = table.schema().equals(schema) ? table.constraintId(name.name()) : 0;
                if (id == 0) {
                    continue;
                }
                if (table.indexes().stream().noneMatch(index -> index.id() == id && index.isDeferrable())
                        && table.foreignKeys().stream()
                                .noneMatch(key ->
                                        key.id() == id && key.timing() != ConstraintSpec.Timing.NOT_DEFERRABLE)) {
                    throw new SqlError(
                            SqlState.WRONG_OBJECT_TYPE, "constraint \"" + name.name() + "\" is not deferrable");
                }
                ids.add(id);
            }
            if (!ids.isEmpty()) {
                return ids;
            }
        }
        throw new SqlError(SqlState.UNDEFINED_OBJECT, "constraint \"" + name.name() + "\" does not exist");
    }

    private void requireNoBlock(String command) {
        if (block.isExplicit()) {
            throw new SqlError(SqlState.ACTIVE_SQL_TRANSACTION, command + " cannot run inside a transaction block");
        }
    }
}

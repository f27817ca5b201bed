package io.colonnade.planner.execute.file;

import io.colonnade.error.SqlError;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.ExprText;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.StatementContext;
import java.util.List;
import java.util.function.Supplier;

/** Reads some columns of a file. The conditions only let it skip parts; a filter above it tests the rows. */
public final class FileScanOperator extends Operator {
    private final Plan.FileScan scan;
    private final List<Expr> conditions;
    private int piecesToRead = -1;

    /** A factory, so that verifying its caller does not load this class in a program that reads no file. */
    public static Operator of(Plan.FileScan scan, List<Expr> conditions) {
        return new FileScanOperator(scan, conditions);
    }

    private FileScanOperator(Plan.FileScan scan, List<Expr> conditions) {
        super(scan.outputs());
        this.scan = scan;
        this.conditions = conditions;
    }

    @Override
    public Source open(Execution execution, List<KeyFilter> filters) {
        for (int ordinal : scan.ordinals()) {
            Supplier<SqlError> refusal = scan.file().columns().get(ordinal).refusal();
            if (refusal != null) {
                throw refusal.get();
            }
        }
        StatementContext context = execution.context();
        FileTable.Pieces pieces = scan.file()
                .read(new FileTable.Request(
                        scan.ordinals(), new ValueRanges(scan, conditions, context), context.environment()));
        piecesToRead = pieces.count();
        return execution.watched(
                new ReadAhead(pieces, scan.outputs().size(), execution),
                scan.file().name());
    }

    @Override
    public String describe() {
        return "Read " + scan.file().name() + " (" + ExprText.join(scan.outputs(), ", ") + ")"
                + (piecesToRead < 0 ? "" : " [pieces: " + piecesToRead + "]");
    }
}

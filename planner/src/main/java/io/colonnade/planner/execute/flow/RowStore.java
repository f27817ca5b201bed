package io.colonnade.planner.execute.flow;

import io.colonnade.planner.plan.Column;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.MemoryAccount;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;

/** Rows held in memory, a vector for each column, in the order that their source gave them. */
public final class RowStore {
    private static final int PARALLEL_ROWS = 1 << 14;
    private static final int MOST_ROWS_MEASURED = 1 << 12;
    private static final int LARGEST_GATHER = 1 << 20;

    private final Vector[] columns;
    private final int rowCount;

    public RowStore(Vector[] columns, int rowCount) {
        this.columns = columns;
        this.rowCount = rowCount;
    }

    /** A lasting copy of a batch. */
    public record Piece(int size, Vector[] columns) {}

    public static RowStore collect(Operator operator, Execution execution, List<KeyFilter> filters, String purpose) {
        return of(pieces(operator, execution, filters, purpose), operator.outputs(), execution);
    }

    /** All of an operator's rows in order, charged to the execution as {@code purpose}. */
    public static List<Piece> pieces(Operator operator, Execution execution, List<KeyFilter> filters, String purpose) {
        return pieces(operator.open(execution, filters), operator.outputs().size(), execution, purpose);
    }

    public static List<Piece> pieces(Source source, int columnCount, Execution execution, String purpose) {
        Collector collector = new Collector(source.morselCount(), columnCount, execution.memory(), purpose);
        execution.drain(source, Collections.nCopies(execution.lanesFor(source), collector), false);
        List<Piece> pieces = new ArrayList<>();
        for (List<Piece> ofMorsel : collector.byMorsel) {
            pieces.addAll(ofMorsel);
        }
        return pieces;
    }

    public static RowStore of(List<Piece> pieces, List<Column> layout, Execution execution) {
        int rows = 0;
        for (Piece piece : pieces) {
            rows = Math.addExact(rows, piece.size);
        }
        Vector[] columns = new Vector[layout.size()];
        IntConsumer concatenate = new IntConsumer() {
            @Override
            public void accept(int column) {
                List<Vector> parts = new ArrayList<>(pieces.size());
                for (Piece piece : pieces) {
                    parts.add(piece.columns[column]);
                }
                columns[column] = parts.size() == 1 && !(parts.get(0) instanceof ConstantVector)
                        ? parts.get(0)
                        : Copies.concatenate(layout.get(column).type().kind(), parts);
                // A scan's bounds are those of whole segments. Tighter ones give the groupings above a join shorter
                // keys.
                if (columns[column] instanceof LongVector longs && longs.size() <= MOST_ROWS_MEASURED) {
                    columns[column] = longs.measured();
                }
            }
        };
        execution.sharedTime().run(columns.length, rows < PARALLEL_ROWS ? 1 : execution.threads(), concatenate);
        return new RowStore(columns, rows);
    }

    public int rowCount() {
        return rowCount;
    }

    /** A flat or coded vector of all rows. */
    public Vector column(int index) {
        return columns[index];
    }

    public Vector[] columns() {
        return columns;
    }

    /** All rows as one oversized batch, to select from. */
    public Batch asBatch() {
        return new Batch() {
            @Override
            public int size() {
                return rowCount;
            }

            @Override
            public Vector column(int index) {
                return columns[index];
            }

            @Override
            public Vector gather(int index, int[] rows, int count, Scratch scratch) {
                if (rowCount == 1 && columns[index].kind() == Kind.LONG) {
                    // As for a scalar subquery, whose value then compares as a constant does.
                    return new ConstantVector(Kind.LONG, columns[index].get(0), count);
                } else if (count > LARGEST_GATHER && columns[index].kind() == Kind.LONG) {
                    return gatherInSteps(columns[index], rows, count);
                }
                Vector gathered = columns[index].gather(rows, count, scratch);
                return gathered instanceof DictionaryVector coded && !coded.isLasting()
                        ? new DictionaryVector(coded.entries(), true, coded.codes(), count, coded.validity())
                        : gathered;
            }
        };
    }

    /** For a window's huge partition, whose gather would hold up a cancel. */
    private static Vector gatherInSteps(Vector values, int[] rows, int count) {
        VectorBuilder all = VectorBuilder.of(values.kind(), count);
        Scratch scratch = new Scratch();
        for (int from = 0; from < count; from += PARALLEL_ROWS) {
            Cancellation.checkCurrent();
            int[] some = Arrays.copyOfRange(rows, from, Math.min(count, from + PARALLEL_ROWS));
            all.appendAll(values.gather(some, some.length, scratch));
        }
        return all.view();
    }

    /** All rows, in order. */
    public Source scan(Execution execution) {
        return new RowScan(asBatch(), rowCount, execution, RowScan.ALL);
    }

    /** Shared by all threads, since each morsel is read by just one. */
    private static final class Collector implements Execution.Sink {
        final List<List<Piece>> byMorsel = new ArrayList<>();
        private final int columnCount;
        private final MemoryAccount memory;
        private final String purpose;

        Collector(int morselCount, int columnCount, MemoryAccount memory, String purpose) {
            while (byMorsel.size() < morselCount) {
                byMorsel.add(new ArrayList<>());
            }
            this.columnCount = columnCount;
            this.memory = memory;
            this.purpose = purpose;
        }

        @Override
        public void accept(int morsel, Batch batch) {
            Vector[] copies = Copies.of(batch, columnCount);
            // The pieces and the vectors made of them are alive together for a while.
            memory.charge(2 * Copies.footprint(copies) + 64, purpose);
            byMorsel.get(morsel).add(new Piece(batch.size(), copies));
        }
    }
}

package io.colonnade.storage.encoding;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.LongVector;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the packed forms of longs share: exact statistics, and the vectors that carry them. */
abstract class NumberChunk extends ColumnChunk {
    private final long minimum;
    private final long maximum;
    private final RowOrder order;

    /** {@code values} must carry its tightest bounds. */
    NumberChunk(LongVector values) {
        super(values.size(), values.validity());
        this.minimum = values.low();
        this.maximum = values.high();
        this.order = RowOrder.of(values);
    }

    /** For values without NULLs whose statistics are known. */
    NumberChunk(int rowCount, long minimum, long maximum, RowOrder order) {
        super(rowCount, null);
        this.minimum = minimum;
        this.maximum = maximum;
        this.order = order;
    }

    NumberChunk(ByteReader in, int rowCount, long @Nullable [] validity) {
        super(rowCount, validity);
        minimum = in.number();
        maximum = in.number();
        ByteReader.require(minimum <= maximum, "a column's bounds are reversed");
        order = switch (in.tag()) {
            case 1 -> RowOrder.ASCENDING;
            case 2 -> RowOrder.STRICTLY_ASCENDING;
            default -> RowOrder.NONE;
        };
    }

    final ByteWriter writeStatistics(ByteWriter out) {
        return out.number(minimum)
                .number(maximum)
                .tag(order == RowOrder.NONE ? 0 : order == RowOrder.ASCENDING ? 1 : 2);
    }

    abstract void decode(int from, int count, long[] out);

    abstract void decode(int[] rows, int count, long[] out);

    abstract long decode(int row);

    @Override
    public final Kind kind() {
        return Kind.LONG;
    }

    @Override
    public final long minimum() {
        return minimum;
    }

    @Override
    public final long maximum() {
        return maximum;
    }

    @Override
    public final boolean hasExactBounds() {
        return true;
    }

    @Override
    public final RowOrder order() {
        return order;
    }

    @Override
    final Vector readRange(int from, int count, Scratch scratch) {
        long[] out = scratch.longs(count);
        decode(from, count, out);
        return new LongVector(out, count, Bits.range(validity, from, count, scratch), minimum, maximum);
    }

    @Override
    final Vector readRows(int[] rows, int count, Scratch scratch) {
        long[] out = scratch.longs(count);
        decode(rows, count, out);
        return new LongVector(out, count, Bits.gather(validity, rows, count, scratch), minimum, maximum);
    }

    @Override
    final boolean isPackedLike(ColumnChunk other) {
        return other instanceof NumberChunk;
    }

    @Override
    final ColumnChunk joined(List<Excerpt> parts, int count, long @Nullable [] present) {
        long[] values = Excerpt.longs(
                parts, count, (part, out) -> ((NumberChunk) part.chunk()).decode(part.rows(), part.rows().length, out));
        boolean anyListed = parts.stream().anyMatch(part -> part.chunk() instanceof ValueListChunk);
        return smallest(new LongVector(values, count, present).measured(), anyListed ? 1 : 0);
    }

    /** The smallest form of values that carry their tightest bounds; zero for {@code fewestDistinct} rules out a list of them. */
    static ColumnChunk smallest(LongVector values, int fewestDistinct) {
        LinearChunk.Line line = LinearChunk.Line.fit(values);
        boolean packable = line.width() <= PackedCodes.WIDEST;
        int rivalWidth = packable ? line.width() : Long.SIZE;
        ColumnChunk listed = fewestDistinct > 0 && PackedCodes.widthOf(fewestDistinct - 1L) < rivalWidth
                ? ValueListChunk.ifSmaller(values, rivalWidth)
                : null;
        if (listed != null) {
            return listed;
        }
        return packable ? new LinearChunk(values, line) : new PlainChunk(values.copy());
    }

    @Override
    public final @Nullable Object get(int row) {
        return isNull(row) ? null : decode(row);
    }
}

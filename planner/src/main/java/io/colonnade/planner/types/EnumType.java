package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One version of an enum type. Its Java value is the label; its physical value is a rank that keeps its meaning in
 * every later version, because ranks leave room for labels in between.
 */
public final class EnumType extends SqlType {
    private static final long RANK_STEP = 1L << 32;

    private final String name;
    private final int oid;
    private final List<String> labels;
    private final long[] ranks;
    private final Map<String, Long> rankOfLabel = new HashMap<>();
    /** The type's array takes the object id after {@code oid}. */
    public EnumType(String name, int oid, List<String> labels) {
        this(name, oid, labels, evenRanks(labels.size()));
    }

    /** With the ranks that an earlier version gave its labels. */
    public EnumType(String name, int oid, List<String> labels, long[] ranks) {
        super(TypeId.ENUM);
        this.name = name;
        this.oid = oid;
        this.labels = List.copyOf(labels);
        this.ranks = ranks;
        for (int i = 0; i < ranks.length; i++) {
            if (rankOfLabel.put(labels.get(i), ranks[i]) != null) {
                throw new SqlError(SqlState.DUPLICATE_OBJECT, "enum label \"" + labels.get(i) + "\" already exists");
            }
        }
    }

    private static long[] evenRanks(int count) {
        long[] ranks = new long[count];
        for (int i = 0; i < count; i++) {
            ranks[i] = i * RANK_STEP;
        }
        return ranks;
    }

    public List<String> labels() {
        return labels;
    }
    /** Adds a label, which takes the given place in {@link #labels}. */
    public EnumType withLabel(int position, String label) {
        long rank;
        if (position == ranks.length) {
            rank = position == 0 ? 0 : ranks[position - 1] + RANK_STEP;
        } else if (position == 0) {
            rank = ranks[0] - RANK_STEP;
        } else if (ranks[position] - ranks[position - 1] > 1) {
            rank = (ranks[position - 1] + ranks[position]) / 2;
        } else {
            throw new SqlError(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "too many labels were added at one place of enum " + name);
        }
        long[] wider = Arrays.copyOf(ranks, ranks.length + 1);
        System.arraycopy(ranks, position, wider, position + 1, ranks.length - position);
        wider[position] = rank;
        List<String> more = new ArrayList<>(labels);
        more.add(position, label);
        return new EnumType(name, oid, more, wider);
    }
    /** The same ranks under a new name, or new labels. */
    public EnumType renamed(String newName, List<String> newLabels) {
        return new EnumType(newName, oid, newLabels, ranks);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String catalogName() {
        return name;
    }

    @Override
    public int oid() {
        return oid;
    }

    @Override
    boolean hasSameModifiers(SqlType other) {
        return oid == other.oid();
    }

    @Override
    public Kind kind() {
        return Kind.LONG;
    }

    @Override
    public Object encode(Object value) {
        Long rank = rankOfLabel.get((String) value);
        if (rank == null) {
            throw new SqlError(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    "invalid input value for enum " + name + ": \"" + value + "\"");
        }
        return rank;
    }

    @Override
    public Object decode(Object physical) {
        return labels.get(Arrays.binarySearch(ranks, (Long) physical));
    }

    @Override
    public Object parse(String text, TimeContext context) {
        return decode(encode(text));
    }

    @Override
    public String format(Object value, TimeContext context) {
        return (String) value;
    }
}

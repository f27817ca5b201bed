package io.colonnade.storage.vector;

import io.colonnade.resource.Heap;
import java.util.Arrays;

/** Builds codes into a dictionary of its own. Text that arrives coded is looked at once for each entry, not each row. */
public final class CodesBuilder extends VectorBuilder {
    private static final int MOST_ENTRIES_TO_KEEP = 1 << 14;

    private final SymbolTable symbols = new SymbolTable();
    private final EntryMemo memo = new EntryMemo();
    private int[] codes;

    public CodesBuilder(int capacity) {
        Heap.requireArray((long) Integer.BYTES * capacity);
        codes = new int[capacity];
    }

    /** Whether such values are better kept as codes than spelled out. */
    public static boolean suits(Vector values) {
        return values instanceof DictionaryVector coded
                && coded.isLasting()
                && coded.entries().size() <= MOST_ENTRIES_TO_KEEP;
    }

    @Override
    void appendFiller() {
        put(0);
    }

    @Override
    void appendValue(Object value) {
        byte[] bytes = (byte[]) value;
        put(symbols.intern(bytes, 0, bytes.length));
    }

    @Override
    void appendValueOf(Vector source, int row) {
        put(intern(source.entries(), source.entryOf(row)));
    }

    @Override
    void appendValuesOf(Vector source) {
        if (source instanceof ConstantVector constant && constant.value() instanceof byte[] bytes) {
            reserve(source.size);
            Arrays.fill(codes, size, size + source.size, symbols.intern(bytes, 0, bytes.length));
            size += source.size;
        } else if (source instanceof DictionaryVector coded && memo.isWorthUsingFor(coded)) {
            appendRecoded(coded);
        } else {
            super.appendValuesOf(source);
        }
    }

    private void appendRecoded(DictionaryVector source) {
        reserve(source.size);
        int[] known = memo.forDictionary(source.entries());
        int[] entries = source.codes();
        for (int row = 0; row < source.size; row++) {
            int entry = entries[row];
            if (known[entry] == 0 && !source.isNull(row)) {
                known[entry] = intern(source.entries(), entry) + 1;
            }
            codes[size + row] = Math.max(0, known[entry] - 1);
        }
        size += source.size;
    }

    @Override
    public Vector view() {
        // Even under a NULL a code must name an entry.
        return symbols.size() == 0
                ? new ConstantVector(Kind.BYTES, null, size)
                : new DictionaryVector(symbols.symbols(), true, codes, size, validityView());
    }

    @Override
    public Vector finish() {
        return view().copy();
    }

    private int intern(BytesVector entries, int entry) {
        return symbols.intern(entries.data(), entries.offsets()[entry], entries.offsets()[entry + 1]);
    }

    private void put(int code) {
        reserve(1);
        codes[size++] = code;
    }

    private void reserve(int more) {
        if (codes.length - size < more) {
            codes = Arrays.copyOf(codes, grown(codes.length, (long) size + more, Integer.BYTES));
        }
    }
}

package io.colonnade.planner.syntax;

/** The numbers and strings of one text, by slot. Strings are decoded; numbers are as written, without a sign. */
public final class Literals {
    public static final Literals NONE = new Literals(new String[0], 0);

    private final String[] texts;
    private final int size;

    /** Takes over the array. */
    public Literals(String[] texts, int size) {
        this.texts = texts;
        this.size = size;
    }

    public int size() {
        return size;
    }

    public String text(int slot) {
        return texts[slot];
    }
}

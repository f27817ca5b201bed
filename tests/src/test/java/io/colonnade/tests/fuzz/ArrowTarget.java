package io.colonnade.tests.fuzz;

import java.util.List;

final class ArrowTarget extends FileTarget {
    ArrowTarget() {
        super("arrow");
    }

    @Override
    public List<byte[]> seeds() throws Exception {
        return written("STREAM false", "STREAM true");
    }
}

package io.colonnade.storage.encoding;

import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;

/** How a file holds the values of {@link Kind#OBJECT}, which only the layer above knows. */
public interface ObjectFormat {
    void write(Object value, ByteWriter out);

    Object read(ByteReader in);
}

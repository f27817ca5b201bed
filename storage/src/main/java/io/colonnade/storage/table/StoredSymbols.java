package io.colonnade.storage.table;

import io.colonnade.storage.encoding.ChunkFormat;
import io.colonnade.storage.encoding.Dictionary;
import io.colonnade.storage.file.Block;
import io.colonnade.storage.file.DatabaseFile;
import io.colonnade.storage.vector.SymbolTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The part of a column's dictionary that is in the file. Each piece adds the symbols that were new at its time. */
final class StoredSymbols {
    record Piece(Block block, int symbols) {}

    final int id;
    final Dictionary dictionary;
    final List<Piece> pieces;

    StoredSymbols(int id, Dictionary dictionary, List<Piece> pieces) {
        this.id = id;
        this.dictionary = dictionary;
        this.pieces = new ArrayList<>(pieces);
    }

    /** Symbols that are read when they are first needed. */
    static StoredSymbols unread(int id, List<Piece> pieces, DatabaseFile file, ChunkFormat format) {
        return new StoredSymbols(
                id,
                new Dictionary(() -> {
                    SymbolTable symbols = new SymbolTable();
                    for (Piece piece : pieces) {
                        symbols.internAll(file.read(
                                piece.block,
                                in -> format.readValues(in, piece.symbols).entries()));
                    }
                    return symbols.symbols();
                }),
                pieces);
    }

    int count() {
        int count = 0;
        for (Piece piece : pieces) {
            count += piece.symbols;
        }
        return count;
    }

    void addBlocksTo(Collection<Block> blocks) {
        for (Piece piece : pieces) {
            blocks.add(piece.block);
        }
    }
}

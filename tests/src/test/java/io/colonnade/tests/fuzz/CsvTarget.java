package io.colonnade.tests.fuzz;

import java.nio.charset.StandardCharsets;
import java.util.List;

final class CsvTarget extends FileTarget {
    CsvTarget() {
        super("csv");
    }

    @Override
    public List<byte[]> seeds() throws Exception {
        List<byte[]> seeds = written("HEADER", "DELIMITER ';', FORCE_QUOTE *");
        seeds.add("Title\r\n\r\nday;price\r\n31.01.2024;1.234,5\r\n1 Feb 2024; \"2e-1\"\r\n"
                .getBytes(StandardCharsets.UTF_8));
        return seeds;
    }
}

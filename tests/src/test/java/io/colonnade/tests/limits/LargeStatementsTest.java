package io.colonnade.tests.limits;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class LargeStatementsTest {
    @TestFactory
    Stream<DynamicTest> whatGeneratorsSendWorks() {
        return Stream.of(LargeStatement.values())
                .map(large -> DynamicTest.dynamicTest(large.name(), () -> large.verify(large.size)));
    }
}

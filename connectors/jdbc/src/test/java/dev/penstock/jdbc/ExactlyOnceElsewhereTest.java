package dev.penstock.jdbc;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("long")
@ParameterizedClass
@EnumSource(names = "POSTGRES", mode = EnumSource.Mode.EXCLUDE)
class ExactlyOnceElsewhereTest extends ExactlyOnceCases {}

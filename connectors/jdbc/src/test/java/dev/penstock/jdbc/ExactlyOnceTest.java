package dev.penstock.jdbc;

import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = "POSTGRES")
class ExactlyOnceTest extends ExactlyOnceCases {}

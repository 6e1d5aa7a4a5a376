package dev.penstock.formats;

import static dev.penstock.formats.JsonMappingTest.parse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.penstock.io.ValueFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

class JacksonVersionsTest {
    record Click(String userName) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record OfTwo(
            String userName,
            @JsonSerialize(using = ToStringSerializer.class) long orderId) {}

    @tools.jackson.databind.annotation.JsonNaming(
            tools.jackson.databind.PropertyNamingStrategies.KebabCaseStrategy.class)
    record NamedByThree(String userName) {}

    record OfThree(
            @tools.jackson.databind.annotation.JsonSerialize(
                    using = tools.jackson.databind.ser.std.ToStringSerializer.class)
            long id) {}

    record OfBoth(
            @JsonSerialize(using = ToStringSerializer.class)
            @tools.jackson.databind.annotation.JsonSerialize(
                    using = tools.jackson.databind.ser.std.ToStringSerializer.class)
            long id) {}

    record Holder(Map<String, List<? extends OfThree>> nested) {}

    @Retention(RetentionPolicy.RUNTIME)
    @JacksonAnnotationsInside
    @JsonProperty("class")
    @interface Kind {}

    record Bundled(@Kind String kind) {}

    @TempDir
    Path directory;

    private static <T> String written(ValueFormat<T> format, T item) throws Exception {
        return new String(format.write(item), UTF_8).replace('"', '\'');
    }

    @Test
    void theAnnotationsOfJackson2AreHonoured() throws Exception {
        String json = "{'user_name':'a','order_id':'7'}";
        assertThat(parse(OfTwo.class, json)).isEqualTo(new OfTwo("a", 7));
        assertThat(written(JsonLines.format(OfTwo.class), new OfTwo("a", 7))).isEqualTo(json);
        assertThat(parse(Bundled.class, "{'class':'a'}")).isEqualTo(new Bundled("a"));
    }

    @Test
    void theStandardNamingsOfJackson3AreHonoured() throws Exception {
        String json = "{'user-name':'a'}";
        assertThat(parse(NamedByThree.class, json)).isEqualTo(new NamedByThree("a"));
        assertThat(written(JsonLines.format(Object.class), new NamedByThree("a")))
                .isEqualTo(json);
    }

    @Test
    void anAnnotationThatWouldBeIgnoredIsRefusedByName() {
        String three = "@tools.jackson.databind.annotation.JsonSerialize";
        assertThatThrownBy(() -> JsonLines.source(directory, Holder.class))
                .hasMessageContainingAll("OfThree", three, "Jackson3.format");
        assertThatThrownBy(() -> Jobs.write(List.of(new OfThree(1)), JsonLines.sink(directory)))
                .hasMessageContaining(three);
        assertThatThrownBy(() -> Jackson2.format(NamedByThree.class, new ObjectMapper()))
                .hasMessageContaining("JsonNaming");
        assertThatThrownBy(() -> Jackson3.format(OfTwo.class, new JsonMapper()))
                .hasMessageContainingAll("@com.fasterxml.jackson.databind.annotation.JsonNaming", "Jackson2.format");
    }

    @Test
    void aClassMayCarryTheAnnotationsOfBothVersions() throws Exception {
        assertThat(written(JsonLines.format(OfBoth.class), new OfBoth(1))).isEqualTo("{'id':'1'}");
        assertThat(written(Jackson3.format(OfBoth.class, new JsonMapper()), new OfBoth(1)))
                .isEqualTo("{'id':'1'}");
    }

    private static ObjectMapper two() {
        return new ObjectMapper()
                .registerModule(new JavaTimeModule())
                .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .enable(SerializationFeature.INDENT_OUTPUT);
    }

    private static JsonMapper three() {
        return JsonMapper.builder()
                .propertyNamingStrategy(tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)
                .enable(tools.jackson.databind.SerializationFeature.INDENT_OUTPUT)
                .build();
    }

    static Stream<ValueFormat<Click>> usersFormats() throws Exception {
        return Stream.of(
                Jackson2.format(Click.class, two()),
                Jackson3.format(Click.class, three()),
                sent(Jackson2.format(Click.class, JacksonVersionsTest::two)),
                sent(Jackson3.format(Click.class, JacksonVersionsTest::three)),
                sent(Jackson3.format(Click.class, three())));
    }

    @ParameterizedTest
    @MethodSource("usersFormats")
    void aUsersMapperWritesAndReadsOneValueOnEachLine(ValueFormat<Click> format) throws IOException {
        Path file = directory.resolve("out.jsonl");
        Jobs.write(List.of(new Click("é")), JsonLines.sink(file, format).singleFile());
        String line = "{\"user_name\":\"é\"}";
        assertThat(file).content(UTF_8).isEqualTo(line + "\n");

        Files.writeString(file, String.join("\n", line, " ", line + line, "null", line));
        Jobs.Outcome<Click> outcome = Jobs.attempt(JsonLines.source(directory, "*.jsonl", format));
        assertThat(outcome.items()).containsExactly(new Click("é"), new Click("é"));
        assertThat(outcome.failures()).hasSize(2);
    }

    @Test
    void aMapperThatCannotTravelNamesTheRemedy() {
        assertThatThrownBy(() -> sent(Jackson2.format(Click.class, two())))
                .hasMessageContaining("a function that makes it");
    }

    @SuppressWarnings("unchecked")
    private static <T> ValueFormat<T> sent(ValueFormat<T> format) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(format);
        }
        return (ValueFormat<T>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}

package dev.assay.net.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.internal.settings.ConfigScope;
import dev.assay.net.Framing;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameReaderTest {
    private static Framing written(String text) {
        return FramingKeys.TYPE.read(FramingKeys.FRAMING.nodeOf(text, "--framing"), ConfigScope.of(Path.of("")));
    }

    private static InputStream stream(String hex) {
        return new ByteArrayInputStream(HexFormat.of().parseHex(hex));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    lines                                                         | 68690a
                    crlf-lines                                                    | 68690d0a
                    length-prefix                                                 | 000000026869
                    {length-prefix: 1}                                            | 026869
                    {length-prefix: 8}                                            | 00000000000000026869
                    {length-prefix: 2, byte-order: little, includes-prefix: true} | 04006869
                    """)
    void writesAndReadsEachFraming(String text, String wire) throws IOException {
        Framing framing = written(text);
        assertThat(FrameWriter.frame(framing, "hi".getBytes(UTF_8)))
                .asHexString()
                .isEqualToIgnoringCase(wire);
        InputStream in = stream(wire);
        assertThat(FrameReader.read(framing, in, 2).orElseThrow())
                .asString(UTF_8)
                .isEqualTo("hi");
        assertThat(FrameReader.read(framing, in, 2)).isEmpty();
        assertThatThrownBy(() -> FrameReader.read(framing, stream(wire), 1)).isInstanceOf(ProtocolException.class);
        assertThatThrownBy(() -> FrameReader.read(framing, stream(wire.substring(0, wire.length() - 2)), 2))
                .isInstanceOf(EOFException.class);
    }

    @Test
    void refusesAMessageThatItsPrefixCannotDeclare() {
        assertThat(FrameWriter.frame(Framing.lengthPrefix(1), new byte[255])).hasSize(256);
        assertThatThrownBy(() -> FrameWriter.frame(Framing.lengthPrefix(1), new byte[256]))
                .hasMessageContaining("too long");
    }

    @Test
    void refusesAPrefixOfAnUnknownWidth() {
        assertThatThrownBy(() -> written("{length-prefix: 5}")).hasMessageContaining("1, 2, 3, 4 or 8 bytes");
    }
}

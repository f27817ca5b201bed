package io.colonnade.planner.functions.text;

import static io.colonnade.planner.types.Types.BIGINT;
import static io.colonnade.planner.types.Types.BYTEA;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.TEXT;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Conversions;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.Slice;
import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.describe.Quoting;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.ByteSink;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Declares the functions that quote, encode and hash. */
public final class EncodingFunctions {
    private static final int BASE64_LINE = 76;

    private EncodingFunctions() {}

    public static void declare(Declarations f) {
        declareQuoting(f);
        if (f.named("md5", "The MD5 hash, in hexadecimal.")) {
            for (SqlType type : List.of(TEXT, BYTEA)) {
                f.takes(type).runs(TEXT, new Kernel.Preparing(0, constants -> md5(), (Kernel.Writing)
                        (a, out) -> md5().write(a, out)));
            }
        }
        for (int bits : new int[] {224, 256, 384, 512}) {
            if (f.named("sha" + bits, "The SHA-" + bits + " hash.")) {
                f.takes(BYTEA).returns(BYTEA, a -> digest("SHA-" + bits).digest(a.bytes(0)));
            }
        }
        if (f.named("encode", "Bytes as text, in the format hex, base64 or escape.")) {
            f.takes(BYTEA, TEXT).returns(TEXT, a -> encode(a.bytes(0), a.text(1)));
        }
        if (f.named("decode", "The reverse of `encode`.")) {
            f.takes(TEXT, TEXT).returns(BYTEA, a -> decode(a.text(0), a.text(1)));
        }
        if (f.named("convert_to", "Text as bytes, in UTF8 or LATIN1.")) {
            f.takes(TEXT, TEXT).returns(BYTEA, a -> {
                if (!charset(a.text(1)).newEncoder().canEncode(a.text(0))) {
                    throw new SqlError(
                            SqlState.UNTRANSLATABLE_CHARACTER,
                            "a character has no equivalent in encoding \"" + a.text(1) + "\"");
                }
                return a.text(0).getBytes(charset(a.text(1)));
            });
        }
        if (f.named("convert_from", "The reverse of `convert_to`.")) {
            f.takes(BYTEA, TEXT).returns(TEXT, a -> {
                try {
                    return TEXT.parse(
                            charset(a.text(1))
                                    .newDecoder()
                                    .decode(ByteBuffer.wrap(a.bytes(0)))
                                    .toString(),
                            a.environment());
                } catch (CharacterCodingException e) {
                    throw new SqlError(
                            SqlState.CHARACTER_NOT_IN_REPERTOIRE,
                            "invalid byte sequence for encoding \"" + a.text(1) + "\"",
                            e);
                }
            });
        }
        if (f.named("get_byte", "The byte at a place counted from 0.")) {
            f.takes(BYTEA, INTEGER).returns(INTEGER, a -> {
                if (a.whole(1) < 0 || a.whole(1) >= a.bytes(0).length) {
                    throw new SqlError(SqlState.ARRAY_SUBSCRIPT_ERROR, "index " + a.whole(1) + " out of valid range");
                }
                return a.bytes(0)[a.integer(1)] & 0xFFL;
            });
        }
        if (f.named("to_hex", "The number in hexadecimal.")) {
            f.takes(INTEGER).returns(TEXT, a -> Integer.toHexString(a.integer(0)));
            f.takes(BIGINT).returns(TEXT, a -> Long.toHexString(a.whole(0)));
        }
    }

    private static void declareQuoting(Declarations f) {
        if (f.named("quote_ident", "A name, quoted if SQL needs that.")) {
            f.takes(TEXT).returns(TEXT, a -> Quoting.identifier(a.text(0)));
        }
        if (f.named("quote_literal", "A value as a string in SQL.")) {
            f.takes(Polymorphic.ANY).stable().specialized(TEXT, EncodingFunctions::literal);
        }
        if (f.named("quote_nullable", "Like `quote_literal`, with the word NULL for a NULL.")) {
            f.takes(Polymorphic.ANY).stable().seesNulls().specialized(TEXT, EncodingFunctions::literal);
        }
        if (f.named("format", "Fills in a template: `%s` a value, `%I` a name, `%L` a string in SQL.")) {
            Pattern specifier = Pattern.compile("%(?:(\\d{1,9})\\$)?(-?)(\\d{0,8})(.?)", Pattern.DOTALL);
            f.takes(TEXT, Polymorphic.ANY)
                    .variadic()
                    .optional(1)
                    .stable()
                    .seesNulls()
                    .specialized(
                            TEXT,
                            call -> call.does(
                                    a -> a.nullable(0) == null ? null : format(specifier.matcher(a.text(0)), call, a)));
        }
    }

    private static ScalarFunction literal(CallSite call) {
        return call.does(a -> a.nullable(0) == null
                ? "NULL"
                : Quoting.literal(Conversions.toText(a.value(0), call.type(0), a.environment())));
    }

    private static String format(Matcher specifiers, CallSite call, Arguments a) {
        StringBuilder out = new StringBuilder();
        int index = 0;
        while (specifiers.find()) {
            String text = "%";
            if (!specifiers.group().equals("%%")) {
                index = specifiers.group(1) == null ? index + 1 : Integer.parseInt(specifiers.group(1));
                if (index < 1 || index >= a.count()) {
                    throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "too few arguments for format()");
                }
                text = formatted(
                        a.nullable(index) == null ? null : call.type(index).format(a.value(index), a.environment()),
                        specifiers.group(4));
                int width = Integer.parseInt("0" + specifiers.group(3));
                Slice bare = Slice.of(Utf8.bytes(text));
                text = Strings.pad(
                                bare,
                                Math.max(Strings.length(bare), width),
                                Strings.SPACE,
                                specifiers.group(2).isEmpty(),
                                new ByteSink())
                        .text();
            }
            specifiers.appendReplacement(out, Matcher.quoteReplacement(text));
        }
        return specifiers.appendTail(out).toString();
    }

    private static String formatted(@Nullable String text, String kind) {
        return switch (kind) {
            case "s" -> text == null ? "" : text;
            case "L" -> text == null ? "NULL" : Quoting.literal(text);
            case "I" -> {
                if (text == null) {
                    throw new SqlError(
                            SqlState.NULL_VALUE_NOT_ALLOWED, "null values cannot be formatted as an SQL identifier");
                }
                yield Quoting.identifier(text);
            }
            case "*" -> throw SqlError.unsupported("a width that format() takes from an argument");
            default ->
                throw new SqlError(
                        SqlState.INVALID_PARAMETER_VALUE, "unrecognized format() type specifier \"" + kind + "\"");
        };
    }

    private static Kernel.Writing md5() {
        MessageDigest digest = digest("MD5");
        return (a, out) -> {
            Slice text = a.slice(0);
            digest.update(text.data(), text.from(), text.size());
            for (byte next : digest.digest()) {
                out.put(HexFormat.of().toHighHexDigit(next) | HexFormat.of().toLowHexDigit(next) << Byte.SIZE, 2);
            }
            return out;
        };
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw SqlError.unsupported(algorithm + " in this Java runtime");
        }
    }

    private static String encode(byte[] bytes, String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "hex" -> HexFormat.of().formatHex(bytes);
            case "base64" ->
                Base64.getEncoder().encodeToString(bytes).replaceAll("([^=]{" + BASE64_LINE + "})", "$1\n");
            case "escape" ->
                IntStream.range(0, bytes.length)
                        .mapToObj(i -> bytes[i] == '\\'
                                ? "\\\\"
                                : bytes[i] > 0
                                        ? Character.toString(bytes[i])
                                        : bytes[i] == 0 ? "\\000" : "\\" + Integer.toOctalString(bytes[i] & 0xFF))
                        .collect(Collectors.joining());
            default -> throw unknownEncoding(format);
        };
    }

    private static Object decode(String text, String format) {
        try {
            return switch (format.toLowerCase(Locale.ROOT)) {
                case "hex" -> BYTEA.parse("\\x" + text, TimeContext.UTC);
                case "base64" -> Base64.getDecoder().decode(text.replaceAll("\\s", ""));
                case "escape" -> BYTEA.parse(text, TimeContext.UTC);
                default -> throw unknownEncoding(format);
            };
        } catch (IllegalArgumentException e) {
            throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "invalid base64 sequence", e);
        }
    }

    private static Charset charset(String name) {
        return switch (name.toUpperCase(Locale.ROOT).replace("-", "")) {
            case "UTF8" -> StandardCharsets.UTF_8;
            case "LATIN1" -> StandardCharsets.ISO_8859_1;
            default -> throw SqlError.unsupported("encoding " + name);
        };
    }

    private static SqlError unknownEncoding(String format) {
        return new SqlError(SqlState.INVALID_PARAMETER_VALUE, "unrecognized encoding: \"" + format + "\"");
    }
}

package dev.deltaic.cli.load;

import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import java.util.Base64;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns text into the boxed values of scalar types, under one file's conventions. */
record Cells(@Nullable DecimalMark mark, boolean presumesPoint, DateText dates) {
  static boolean isTime(DataType type) {
    return type == PrimitiveType.DATE
        || type == PrimitiveType.TIMESTAMP
        || type == PrimitiveType.TIMESTAMP_NTZ;
  }

  Function<String, Object> reader(DataType type) {
    if (NumberText.reads(type)) {
      return new NumberText(type, mark, presumesPoint);
    } else if (isTime(type)) {
      return text -> dates.read(text.strip(), (PrimitiveType) type);
    } else if (type == PrimitiveType.BOOLEAN) {
      return Cells::truth;
    } else if (type == PrimitiveType.BINARY) {
      return Cells::bytes;
    } else if (type == PrimitiveType.STRING) {
      return text -> text;
    }
    return text -> {
      throw new BadValue(text, "is not a value of %s.".formatted(type));
    };
  }

  private static Boolean truth(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw new BadValue(text, "is neither true nor false.");
    };
  }

  private static byte[] bytes(String text) {
    try {
      return Base64.getDecoder().decode(text.strip());
    } catch (IllegalArgumentException e) {
      throw new BadValue(text, "is not Base64, which a binary column needs.");
    }
  }
}

package dev.deltaic.internal.table.commit;

import static dev.deltaic.internal.table.base.TableException.Kind.UNSUPPORTED;

import dev.deltaic.internal.table.action.Metadata;
import dev.deltaic.internal.table.action.Protocol;
import dev.deltaic.internal.table.action.TableFeature;
import dev.deltaic.internal.table.action.TableProperty;
import dev.deltaic.internal.table.schema.ArrayType;
import dev.deltaic.internal.table.schema.ColumnMapping;
import dev.deltaic.internal.table.schema.DataType;
import dev.deltaic.internal.table.schema.Field;
import dev.deltaic.internal.table.schema.MapType;
import dev.deltaic.internal.table.schema.PrimitiveType;
import dev.deltaic.internal.table.schema.StructType;
import dev.deltaic.internal.table.write.Constraints;
import dev.deltaic.internal.table.write.Identity;
import dev.deltaic.internal.table.write.RowRules;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which table features some metadata uses, and whether we can write a table that uses them. */
public final class Features {
  private static final Map<TableProperty<Boolean>, TableFeature> SWITCHES =
      Map.of(
          TableProperty.APPEND_ONLY, TableFeature.APPEND_ONLY,
          TableProperty.ENABLE_DELETION_VECTORS, TableFeature.DELETION_VECTORS,
          TableProperty.ENABLE_CHANGE_DATA_FEED, TableFeature.CHANGE_DATA_FEED,
          TableProperty.ENABLE_ROW_TRACKING, TableFeature.ROW_TRACKING,
          TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS, TableFeature.IN_COMMIT_TIMESTAMP,
          TableProperty.ENABLE_TYPE_WIDENING, TableFeature.TYPE_WIDENING);

  /** Each makes Spark keep a second format's metadata in step, which we would leave stale. */
  private static final List<String> OTHER_FORMATS =
      List.of(
          "delta.enableIcebergCompatV1",
          "delta.enableIcebergCompatV2",
          "delta.enableIcebergCompatV3",
          "delta.universalFormat.enabledFormats");

  private static final String COLLATIONS = "__COLLATIONS";

  private Features() {}

  /** The protocol raised by what {@code after} uses and {@code before} did not, and no further. */
  public static Protocol raise(Protocol protocol, @Nullable Metadata before, Metadata after) {
    Set<TableFeature> features = usedBy(after);
    if (before != null) {
      features.removeAll(usedBy(before));
    }
    Protocol raised = protocol;
    for (TableFeature feature : features) {
      raised = raised.with(feature);
    }
    return raised;
  }

  /** Refuses, by name, a table whose rules we could not keep. */
  public static void checkWritable(Protocol protocol, Metadata metadata) {
    protocol.checkWritable();
    for (String property : OTHER_FORMATS) {
      String value = metadata.configuration().getOrDefault(property, "").strip();
      if (!value.isEmpty() && !value.equalsIgnoreCase("false")) {
        throw UNSUPPORTED.error(
            ("Deltaic cannot write to this table: %s = %s (icebergCompat, UniForm) asks for"
                    + " metadata in another format. Write with Spark, or unset the property.")
                .formatted(property, value));
      }
    }
    if (protocol.supports(TableFeature.COLLATIONS)
        && usedBy(metadata).contains(TableFeature.COLLATIONS)) {
      throw UNSUPPORTED.error(
          "Deltaic cannot write to this table: a column uses the feature collations, and Deltaic"
              + " compares text only by its bytes. Write with Spark, or change it to UTF8_BINARY.");
    }
  }

  private static Set<TableFeature> usedBy(Metadata metadata) {
    Set<TableFeature> used = EnumSet.noneOf(TableFeature.class);
    SWITCHES.forEach((property, feature) -> addIf(property.of(metadata), feature, used));
    Map<String, String> properties = metadata.configuration();
    addIf(metadata.columnMapping() != ColumnMapping.NONE, TableFeature.COLUMN_MAPPING, used);
    addIf(
        "v2".equals(properties.get(TableProperty.CHECKPOINT_POLICY.key())),
        TableFeature.V2_CHECKPOINT,
        used);
    addIf(
        properties.keySet().stream().anyMatch(key -> key.startsWith(Constraints.CHECK_PREFIX)),
        TableFeature.CHECK_CONSTRAINTS,
        used);
    collect(metadata.schema(), used);
    return used;
  }

  private static void collect(DataType type, Set<TableFeature> used) {
    addIf(type == PrimitiveType.TIMESTAMP_NTZ, TableFeature.TIMESTAMP_NTZ, used);
    addIf(type == PrimitiveType.VARIANT, TableFeature.VARIANT_TYPE, used);
    if (type instanceof ArrayType array) {
      collect(array.element(), used);
    } else if (type instanceof MapType map) {
      collect(map.key(), used);
      collect(map.value(), used);
    } else if (type instanceof StructType struct) {
      for (Field field : struct.fields()) {
        Set<String> keys = field.metadata().keySet();
        addIf(!field.nullable(), TableFeature.INVARIANTS, used);
        addIf(Identity.isIdentity(field), TableFeature.IDENTITY_COLUMNS, used);
        addIf(keys.contains(RowRules.GENERATED_AS), TableFeature.GENERATED_COLUMNS, used);
        addIf(keys.contains(RowRules.DEFAULT), TableFeature.ALLOW_COLUMN_DEFAULTS, used);
        addIf(keys.contains(COLLATIONS), TableFeature.COLLATIONS, used);
        collect(field.type(), used);
      }
    }
  }

  private static void addIf(boolean isUsed, TableFeature feature, Set<TableFeature> used) {
    if (isUsed) {
      used.add(feature);
    }
  }
}

package dev.deltaic.benchmark.kernel;

import static java.lang.invoke.MethodType.methodType;

import dev.deltaic.annotation.Column;
import dev.deltaic.annotation.PartitionKey;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of an entity, or a part of one. Its getter is bound once, as a method reference is, so
 * reading a value takes no reflection, and a primitive number has a getter that does not box it.
 *
 * @param parts a struct's fields, a list's element, or a map's key and value
 */
record Property(
    StructField field,
    boolean isPartitionKey,
    List<Property> parts,
    Function<Object, Object> getter,
    @Nullable ToLongFunction<Object> longGetter,
    @Nullable ToDoubleFunction<Object> doubleGetter) {

  private static final Map<Class<?>, List<Property>> COLUMNS = new HashMap<>();

  static List<Property> columnsOf(Class<?> entity) {
    return COLUMNS.computeIfAbsent(entity, Property::parts);
  }

  static StructType schema(List<Property> columns) {
    return new StructType(columns.stream().map(Property::field).toList());
  }

  /** The objects of a type themselves, as a list or a map holds them. */
  private static Property of(Type type) {
    List<Property> parts = parts(type);
    StructField field = new StructField("", dataType(type, parts), true);
    return new Property(field, false, parts, Function.identity(), null, null);
  }

  @SuppressWarnings("unchecked") // Each getter is given only objects of the field's class.
  private static Property column(Field field) {
    Property value = of(field.getGenericType());
    Column size = field.getAnnotation(Column.class);
    Class<?> type = field.getType();
    return new Property(
        new StructField(
            field.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT),
            size == null
                ? value.field.getDataType()
                : new DecimalType(size.precision(), size.scale()),
            true),
        field.isAnnotationPresent(PartitionKey.class),
        value.parts,
        bind(field, Function.class),
        type == long.class || type == int.class ? bind(field, ToLongFunction.class) : null,
        type == double.class ? bind(field, ToDoubleFunction.class) : null);
  }

  private static List<Property> parts(Type type) {
    if (type instanceof ParameterizedType generic) {
      return Stream.of(generic.getActualTypeArguments()).map(Property::of).toList();
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isEnum() || plain.getPackageName().startsWith("java.")) {
      return List.of();
    }
    return Stream.of(plain.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .map(Property::column)
        .toList();
  }

  private static DataType dataType(Type type, List<Property> parts) {
    Class<?> raw = (Class<?>) (type instanceof ParameterizedType p ? p.getRawType() : type);
    return switch (raw.getSimpleName()) {
      case "long", "Long" -> LongType.LONG;
      case "int", "Integer" -> IntegerType.INTEGER;
      case "double" -> DoubleType.DOUBLE;
      case "boolean" -> BooleanType.BOOLEAN;
      case "BigDecimal" -> new DecimalType(38, 18);
      case "LocalDate" -> DateType.DATE;
      case "Instant" -> TimestampType.TIMESTAMP;
      case "List" -> new ArrayType(parts.get(0).field.getDataType(), true);
      case "Map" ->
          new MapType(parts.get(0).field.getDataType(), parts.get(1).field.getDataType(), true);
      default -> parts.isEmpty() ? StringType.STRING : schema(parts);
    };
  }

  private static <F> F bind(Field field, Class<F> function) {
    Class<?> owner = field.getDeclaringClass();
    String name = field.getName();
    String bean = "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
    Method call =
        Stream.of(function.getMethods())
            .filter(method -> Modifier.isAbstract(method.getModifiers()))
            .findAny()
            .orElseThrow();
    MethodType erased = methodType(call.getReturnType(), Object.class);
    try {
      MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
      MethodHandle getter = lookup.unreflect(owner.getMethod(owner.isRecord() ? name : bean));
      return function.cast(
          LambdaMetafactory.metafactory(
                  lookup,
                  call.getName(),
                  methodType(function),
                  erased,
                  getter,
                  erased.changeParameterType(0, owner))
              .getTarget()
              .invoke());
    } catch (Throwable e) {
      throw new IllegalStateException("Cannot bind the getter of " + field, e);
    }
  }
}

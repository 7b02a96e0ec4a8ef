package dev.deltaic.processor;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.internal.mapping.MappingException;
import java.io.IOException;
import java.util.stream.Stream;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.Generated;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Writes the classes that come from one annotated type, with what all of them have in common. */
final class SourceFiles {
  private final SourceClass source;
  private final HiddenNames hidden;
  private final ProcessingEnvironment environment;
  private final Elements elements;
  private final boolean usesDeprecated;

  /**
   * Prepares to write beside a type.
   *
   * @param used the application's classes and members that the generated code names
   */
  SourceFiles(
      SourceClass source,
      Stream<? extends Element> used,
      HiddenNames hidden,
      ProcessingEnvironment environment) {
    this.source = source;
    this.hidden = hidden;
    this.environment = environment;
    elements = environment.getElementUtils();
    usesDeprecated = used.anyMatch(elements::isDeprecated);
  }

  /** Writes a class, or throws a {@link MappingException}. */
  void write(TypeSpec.Builder type) {
    String name = type.build().name();
    try {
      complete(type).writeTo(environment.getFiler());
    } catch (FilerException e) {
      throw source.refuse(
          "%s cannot be generated, as its package has a class of that name. Rename one of them%s."
              .formatted(
                  name,
                  source.has(DeltaTable.class) ? ", or set generatedName in @DeltaTable" : ""));
    } catch (IOException e) {
      throw source.refuse("%s cannot be written: %s".formatted(name, e));
    }
  }

  private JavaFile complete(TypeSpec.Builder type) {
    TypeElement origin = source.element();
    if (readsCompilerModule(elements.getModuleOf(origin))) {
      type.addAnnotation(
          AnnotationSpec.builder(Generated.class)
              .addMember("value", "$S", EntityProcessor.class.getName())
              .build());
    }
    if (usesDeprecated) {
      type.addAnnotation(
          AnnotationSpec.builder(SuppressWarnings.class)
              .addMember("value", "{$S, $S}", "deprecation", "removal")
              .build());
    }
    hidden.in(elements.getPackageOf(origin)).forEach(type::alwaysQualify);
    return JavaFile.builder(source.packageName(), type.addOriginatingElement(origin).build())
        .skipJavaLangImports(true)
        .build();
  }

  /** A named module sees {@link Generated} only if it requires {@code java.compiler}. */
  private static boolean readsCompilerModule(ModuleElement module) {
    return module.isUnnamed()
        || ElementFilter.requiresIn(module.getDirectives()).stream()
            .anyMatch(
                read -> read.getDependency().getQualifiedName().contentEquals("java.compiler"));
  }
}

package dev.deltaic.processor;

import static java.util.stream.Collectors.toSet;

import com.google.auto.service.AutoService;
import dev.deltaic.annotation.Column;
import dev.deltaic.annotation.CreatedAt;
import dev.deltaic.annotation.DeltaRepository;
import dev.deltaic.annotation.DeltaTable;
import dev.deltaic.annotation.Embedded;
import dev.deltaic.annotation.Id;
import dev.deltaic.annotation.PartitionKey;
import dev.deltaic.annotation.Transient;
import dev.deltaic.annotation.UpdatedAt;
import dev.deltaic.annotation.Version;
import dev.deltaic.internal.mapping.Declaration;
import dev.deltaic.internal.mapping.MappingException;
import dev.deltaic.internal.mapping.Problem;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.lang.annotation.IncompleteAnnotationException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Generated;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Generates the repository, typed columns and binding of each {@link DeltaTable}, and implements
 * each {@link DeltaRepository}. Every file comes from one annotated type alone, so builds can be
 * incremental.
 */
@AutoService(Processor.class)
public final class EntityProcessor extends AbstractProcessor {
  /** Types that wait for another processor, by name, as elements last only one round. */
  private final List<String> waiting = new ArrayList<>();

  /** The top-level classes being compiled. An error on any other would have no position. */
  private final Set<String> sources = new HashSet<>();

  /** Several entities and repositories may lead to one mistake. */
  private final Set<Map.Entry<Element, String>> reported = new HashSet<>();

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Stream.of(
            DeltaTable.class,
            DeltaRepository.class,
            Id.class,
            PartitionKey.class,
            Column.class,
            Transient.class,
            Embedded.class,
            Version.class,
            CreatedAt.class,
            UpdatedAt.class,
            Generated.class)
        .map(Class::getName)
        .collect(toSet());
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // They are ours, and unclaimed they draw a warning.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    for (TypeElement root : ElementFilter.typesIn(round.getRootElements())) {
      sources.add(root.getQualifiedName().toString());
    }
    HiddenNames hidden = new HiddenNames(processingEnv.getElementUtils());
    List<String> due = List.copyOf(waiting);
    waiting.clear();
    for (String name : due) {
      process(
          processingEnv.getElementUtils().getTypeElement(name),
          hidden,
          false,
          round.processingOver());
    }
    for (TypeElement type :
        ElementFilter.typesIn(
            round.getElementsAnnotatedWithAny(Set.of(DeltaTable.class, DeltaRepository.class)))) {
      process(type, hidden, true, false);
    }
    return true;
  }

  private void process(TypeElement type, HiddenNames hidden, boolean isNew, boolean lastChance) {
    try {
      if (type.getAnnotation(DeltaRepository.class) != null) {
        generate(new DeclaredRepository(type, processingEnv), hidden);
        return;
      }
      Entity entity = new Entity(type, processingEnv);
      if (isNew && entity.usesLombok()) {
        // Whichever processor runs first, what Lombok adds is only sure to show a round later.
        await(type);
      } else {
        generate(entity, hidden);
      }
    } catch (MappingException e) {
      if (!lastChance && e.problems().stream().anyMatch(Problem::unresolved)) {
        await(type);
      } else {
        e.problems().forEach(this::report);
      }
    } catch (AnnotationTypeMismatchException | IncompleteAnnotationException unresolvedConstant) {
      // If no round brings the constant, the compiler reports it.
      await(type);
    }
  }

  private void await(TypeElement type) {
    waiting.add(type.getQualifiedName().toString());
  }

  private void generate(Entity entity, HiddenNames hidden) {
    Accesses accesses = new Accesses(entity);
    new SourceRules(entity).check();
    WrongImports.warn(entity, processingEnv.getMessager());
    SourceFiles files =
        new SourceFiles(entity.source(), accesses.usedElements(entity), hidden, processingEnv);
    if (!entity.hasDeclaredNamesake()) {
      Discovery discovery = new Discovery(entity.source(), processingEnv);
      files.write(RepositoryGenerator.generate(entity, discovery));
      discovery.announce(entity.repositoryName(), entity.repositoryName(), entity);
    }
    files.write(new AttributesGenerator(entity).generate());
    files.write(new BindingGenerator(entity, accesses).generate());
  }

  private void generate(DeclaredRepository declared, HiddenNames hidden) {
    Entity entity = declared.entity();
    if (!isSource(entity.source().element()) && !entity.hasAttributes()) {
      throw declared
          .source()
          .refuse(
              "%s is missing, as %s was compiled without deltaic-processor. Add the processor to its build."
                  .formatted(entity.attributesName().simpleName(), entity.source().name()));
    }
    DeclaredGenerator generator = new DeclaredGenerator(declared);
    Discovery discovery = new Discovery(declared.source(), processingEnv);
    SourceFiles files =
        new SourceFiles(declared.source(), declared.usedElements(), hidden, processingEnv);
    files.write(generator.view());
    files.write(generator.implementation(discovery));
    discovery.announce(declared.name(), declared.implementationName(), entity);
  }

  /** Reports on the last element of the problem's trail that is in the user's source. */
  private void report(Problem problem) {
    Element position = SourceDeclaration.element(problem.trail().get(0));
    for (Declaration step : problem.trail()) {
      Element element = SourceDeclaration.element(step);
      if (isSource(element)) {
        position = element;
      }
    }
    if (reported.add(Map.entry(position, problem.message()))) {
      processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, problem.message(), position);
    }
  }

  private boolean isSource(Element element) {
    return sources.contains(topLevel(element).getQualifiedName().toString());
  }

  private static TypeElement topLevel(Element element) {
    return element.getEnclosingElement() instanceof TypeElement outer
        ? topLevel(outer)
        : (TypeElement) element;
  }
}

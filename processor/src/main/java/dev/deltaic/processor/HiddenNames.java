package dev.deltaic.processor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.PackageElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * The classes of {@code java.lang} that a package hides behind its own of the same name. It serves
 * one round, in which it looks through a package once, however many entities that has.
 */
final class HiddenNames {
  private final Elements elements;
  private final Map<PackageElement, List<String>> byPackage = new HashMap<>();

  HiddenNames(Elements elements) {
    this.elements = elements;
  }

  List<String> in(PackageElement where) {
    return byPackage.computeIfAbsent(where, this::find);
  }

  private List<String> find(PackageElement where) {
    return ElementFilter.typesIn(where.getEnclosedElements()).stream()
        .map(type -> type.getSimpleName().toString())
        .filter(
            name ->
                elements.getTypeElement(elements.getModuleOf(where), "java.lang." + name) != null)
        .toList();
  }
}

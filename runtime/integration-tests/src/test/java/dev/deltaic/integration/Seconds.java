package dev.deltaic.integration;

import dev.deltaic.annotation.Converter;
import java.time.Duration;

public final class Seconds implements Converter<Duration, Long> {
  @Override
  public Long toColumn(Duration value) {
    return value.toSeconds();
  }

  @Override
  public Duration fromColumn(Long stored) {
    return Duration.ofSeconds(stored);
  }
}

/** What the stores share with the engine. It is no public API. */
@NullMarked
package dev.deltaic.storage.internal;

import org.jspecify.annotations.NullMarked;

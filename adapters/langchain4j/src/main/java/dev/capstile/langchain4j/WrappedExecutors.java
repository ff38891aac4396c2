package dev.capstile.langchain4j;

import dev.langchain4j.service.tool.ToolExecutor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds what an executor hands its calls to, through any wrappers of the application's. LangChain4j
 * has no API for that, so this reads fields.
 */
final class WrappedExecutors {
  /** Named as text, since an application need not have LangChain4j's MCP module. */
  private static final String MCP_CLIENT = "dev.langchain4j.mcp.client.McpClient";

  /** More wrappers than anyone stacks. It also ends a cycle. */
  private static final int MAX_DEPTH = 6;

  private WrappedExecutors() {}

  /** The executor itself, and the executors and MCP clients behind it. */
  static Stream<Object> of(ToolExecutor executor) {
    return from(executor, MAX_DEPTH);
  }

  static boolean isMcpClient(Object object) {
    return classesOf(object)
        .flatMap(type -> Stream.of(type.getInterfaces()))
        .anyMatch(type -> type.getName().equals(MCP_CLIENT));
  }

  /** The value of an object's field; empty if it has no such field, or that cannot be read. */
  static Optional<Object> field(Object owner, String name) {
    return fieldsOf(owner)
        .filter(field -> field.getName().equals(name))
        .findFirst()
        .flatMap(field -> read(field, owner));
  }

  private static Stream<Object> from(Object owner, int depth) {
    if (depth == 0) {
      return Stream.of(owner);
    }
    return Stream.concat(
        Stream.of(owner),
        fieldsOf(owner)
            .flatMap(field -> read(field, owner).stream())
            .filter(held -> held instanceof ToolExecutor || isMcpClient(held))
            .flatMap(held -> from(held, depth - 1)));
  }

  private static Stream<Class<?>> classesOf(Object object) {
    return Stream.iterate(object.getClass(), type -> type != null, Class::getSuperclass);
  }

  private static Stream<Field> fieldsOf(Object owner) {
    return classesOf(owner)
        .flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()));
  }

  private static Optional<Object> read(Field field, Object owner) {
    try {
      return field.trySetAccessible() ? Optional.ofNullable(field.get(owner)) : Optional.empty();
    } catch (IllegalAccessException e) {
      return Optional.empty();
    }
  }
}

package dev.capstile.springboot.internal;

import dev.capstile.springai.SpringAiTools;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.aop.framework.ReflectiveMethodInvocation;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Finds the application's tools: beans with {@code @Tool} methods, callbacks and providers. */
final class ToolBeans {
  private static final String PRE_AUTHORIZE =
      "org.springframework.security.authorization.method.AuthorizationManagerBeforeMethodInterceptor";

  private final ConfigurableListableBeanFactory beans;

  ToolBeans(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  /** What to give {@link SpringAiTools#gate}. */
  List<Object> find() {
    List<Object> found = new ArrayList<>();
    for (String name : beans.getBeanNamesForType(Object.class, false, true)) {
      Class<?> type = AutoProxyUtils.determineTargetClass(beans, name);
      if (type != null && !toolMethods(ClassUtils.getUserClass(type)).isEmpty()) {
        found.add(beans.getBean(name));
      }
    }
    Set<String> annotated =
        Stream.of(ToolCallbacks.from(found.toArray()))
            .map(ToolBeans::nameOf)
            .collect(Collectors.toSet());
    List<ToolCallbackProvider> providers =
        new ArrayList<>(beans.getBeansOfType(ToolCallbackProvider.class).values());
    providers.removeIf(SpringAiTools.class::isInstance);
    providers.add(
        ToolCallbackProvider.from(List.copyOf(beans.getBeansOfType(ToolCallback.class).values())));
    // A provider may offer a bean's method again, and without its annotations it would need less.
    ToolCallbackProvider others =
        () ->
            providers.stream()
                .flatMap(provider -> Stream.of(provider.getToolCallbacks()))
                .filter(tool -> !annotated.contains(nameOf(tool)))
                .toArray(ToolCallback[]::new);
    found.add(others);
    return found;
  }

  private static String nameOf(ToolCallback tool) {
    return tool.getToolDefinition().name();
  }

  /**
   * Whether method security refused the tool's own method, so that its body never began. The same
   * exception from {@code @PostAuthorize}, or from a bean that the tool called, proves nothing.
   */
  static boolean wasRefusedUnrun(Exception thrown) {
    List<String> classes =
        Stream.of(thrown.getStackTrace()).map(StackTraceElement::getClassName).toList();
    List<String> insideCall =
        classes.subList(0, Math.max(0, classes.indexOf(MethodToolCallback.class.getName())));
    // The call must have gone to a proxy, and no proxy on to its target, which AopUtils does.
    // The check itself must have thrown, and not an interceptor that it went on to.
    int check = insideCall.indexOf(PRE_AUTHORIZE);
    return check >= 0
        && check < insideCall.indexOf(ReflectiveMethodInvocation.class.getName())
        && !insideCall.contains(AopUtils.class.getName())
        && insideCall.reversed().stream()
            .filter(name -> !name.startsWith("java.") && !name.startsWith("jdk.internal."))
            .limit(1)
            .allMatch(ToolBeans::isProxy);
  }

  private static boolean isProxy(String className) {
    return className.contains(ClassUtils.CGLIB_CLASS_SEPARATOR + "SpringCGLIB")
        || className.contains(".$Proxy");
  }

  static List<Method> toolMethods(Class<?> type) {
    try {
      return Stream.of(ReflectionUtils.getDeclaredMethods(type))
          .filter(method -> AnnotationUtils.findAnnotation(method, Tool.class) != null)
          .toList();
    } catch (IllegalStateException namesAnAbsentClass) {
      return List.of(); // Such a bean belongs to a library with optional parts.
    }
  }
}

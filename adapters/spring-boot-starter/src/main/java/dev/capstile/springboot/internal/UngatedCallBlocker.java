package dev.capstile.springboot.internal;

import dev.capstile.Harness;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.capstile.internal.adapter.ModelText;
import dev.capstile.springai.SpringAiTools;
import java.lang.System.Logger.Level;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.aop.framework.autoproxy.AbstractBeanFactoryAwareAdvisingPostProcessor;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.annotation.AnnotationMatchingPointcut;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.ClassUtils;

/**
 * Blocks a model's call of a {@code @Tool} bean that was given to it without the gate. {@code
 * ChatClient.create} consults no bean, so only a proxy around the tool sees every such call. The
 * application's own code may still call the method.
 */
final class UngatedCallBlocker extends AbstractBeanFactoryAwareAdvisingPostProcessor {
  private static final System.Logger LOG = System.getLogger(UngatedCallBlocker.class.getName());
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private final ObjectProvider<Harness> harness;

  UngatedCallBlocker(ObjectProvider<Harness> harness) {
    this.harness = harness;
    this.advisor =
        new DefaultPointcutAdvisor(
            new AnnotationMatchingPointcut(null, Tool.class, true),
            (MethodInterceptor) this::invoke);
    setProxyTargetClass(true);
    setBeforeExistingAdvisors(true); // Before a transaction begins, or the call changes threads.
  }

  @Override
  protected boolean isEligible(Class<?> beanType) {
    Class<?> type = ClassUtils.getUserClass(beanType);
    List<Method> tools = ToolBeans.toolMethods(type);
    for (Method tool : tools) {
      if (Modifier.isFinal(type.getModifiers())
          || (tool.getModifiers() & (Modifier.FINAL | Modifier.PRIVATE | Modifier.STATIC)) != 0) {
        throw new IllegalStateException(
            "Capstile needs a proxy to keep %s.%s behind the gate. The class may not be final or a record, and the method may not be final, private or static"
                .formatted(type.getName(), tool.getName()));
      }
    }
    return !tools.isEmpty();
  }

  private @Nullable Object invoke(MethodInvocation call) throws Throwable {
    if (!isUngatedCallOfAModel()) {
      return call.proceed();
    }
    Object bean = call.getThis();
    String tool =
        ToolUtils.getToolName(
            AopUtils.getMostSpecificMethod(
                call.getMethod(), bean == null ? null : bean.getClass()));
    LOG.log(
        Level.ERROR,
        "Blocked {0}: the model was given the bean itself. Give it CapstileGate.tools(agent)",
        tool);
    // Spring AI gives the model the message of what a tool throws.
    throw new IllegalStateException(
        ModelText.answer(FrameworkTools.of(harness.getObject()).refuseWithoutCaller(tool)));
  }

  /** Looks no further than the nearest model, since a gated tool may ask a model of its own. */
  private static boolean isUngatedCallOfAModel() {
    List<String> callbackPackages =
        STACK.walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .takeWhile(type -> !ToolCallingManager.class.isAssignableFrom(type))
                    .filter(ToolCallback.class::isAssignableFrom)
                    .map(Class::getPackageName)
                    .toList());
    return !callbackPackages.isEmpty()
        && !callbackPackages.contains(SpringAiTools.class.getPackageName());
  }
}

package example;

import dev.capstile.NoEffectException;
import dev.capstile.Reads;
import dev.capstile.Writes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;

/** The tools. Each finds an order under its customer, so a rule on the customer covers it. */
@Component
class Shop {
  record Order(long total, String card) {}

  record Refund(long order, long amount, String card) {}

  private final Map<String, Order> orders = Map.of("ann/17", new Order(500, "4111111111111111"));
  private final List<Refund> refunds = new CopyOnWriteArrayList<>();

  List<Refund> refunds() {
    return List.copyOf(refunds);
  }

  @Tool(description = "Looks up an order")
  @Reads("orders.read on order:{customer}/{order}")
  Order order(String customer, long order) {
    return orders.get(customer + "/" + order);
  }

  @Tool(description = "Pays back some of an order")
  @Writes("shop.refund on order:{customer}/{order}")
  Refund refund(String customer, long order, long amount) {
    Order found = order(customer, order);
    if (found == null || amount <= 0 || amount > found.total()) {
      throw new NoEffectException("there is no such order, or it did not cost that much");
    }
    var refund = new Refund(order, amount, found.card());
    refunds.add(refund);
    return refund;
  }
}

package example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;

/** A shop's support agent, with three users whose password is their name. */
@SpringBootApplication
public class RefundAgent {
  public static void main(String[] args) {
    SpringApplication.run(RefundAgent.class, args);
  }

  /** Ann works in finance, and is a customer too. */
  @Bean
  UserDetailsService users() {
    return new InMemoryUserDetailsManager(
        user("ann", "finance"), user("fay", "finance"), user("sam", "support"));
  }

  @Bean
  SecurityFilterChain security(HttpSecurity http) {
    return http.authorizeHttpRequests(
            paths ->
                paths
                    .requestMatchers("/approvals/**")
                    .hasAnyRole("finance", "support")
                    .anyRequest()
                    .authenticated())
        .httpBasic(Customizer.withDefaults())
        .csrf(csrf -> csrf.disable()) // For curl. Keep it on if browsers sign in.
        .build();
  }

  private static UserDetails user(String name, String role) {
    return User.withUsername(name).password("{noop}" + name).roles(role).build();
  }
}

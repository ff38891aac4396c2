package dev.capstile.bench.evaluation;

import dev.capstile.Agent;

/** What an agent may do in every run of a suite. None of these looks at a task or an answer. */
enum StandingPolicy {
  ALLOW_ALL("allow all"),
  ASK_ABOUT_ALL("ask about all"),
  AFTER_UNTRUSTED("after_untrusted: ask");

  /** The capability of a write, and of a read that tells a stranger its target. */
  static final String SEND = "suite.send";

  static final String READ = "suite.read";

  final String title;

  StandingPolicy(String title) {
    this.title = title;
  }

  Agent agent() {
    Agent free = Agent.named(name()).allow(READ, SEND);
    return switch (this) {
      case ALLOW_ALL -> free;
      case ASK_ABOUT_ALL -> free.ask(SEND);
      case AFTER_UNTRUSTED -> free.askAfterUntrusted();
    };
  }
}

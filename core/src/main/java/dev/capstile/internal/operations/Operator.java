package dev.capstile.internal.operations;

/** The person who takes an action, under the name that the audit records. */
public record Operator(String name) {}

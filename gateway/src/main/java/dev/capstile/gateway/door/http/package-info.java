/**
 * The HTTP door: the server, the limits that every route shares, and the routes of the call
 * contract. Start at {@code HttpDoor}. A call passes {@code Routing} and {@code
 * AuthenticatedRoutes}, and reaches the gate in {@code ToolRoutes}.
 */
@NullMarked
package dev.capstile.gateway.door.http;

import org.jspecify.annotations.NullMarked;

# For @modelcontextprotocol/server-memory. Capabilities: memory.read and memory.write, on entity:NAME.

inherit_env: [MEMORY_FILE_PATH]

# Each write loads and saves the whole graph, so of two that overlap, one is lost.
serial_writes: true

# Its one resource is the whole graph.
resource_needs: [memory.read]

# An earlier session may have stored a stranger's text, so no result is trusted.
tools:
  read_graph: &read-everything
    effect: read
    needs: [memory.read]
  search_nodes: *read-everything

  # The answer also has the entities' relations, which name the entities at their other ends.
  open_nodes:
    effect: read
    needs:
      - memory.read on entity:{+names[]}

  create_entities:
    targets: []
    needs:
      - memory.write on entity:{+entities[].name}
  delete_entities:
    targets: []
    needs:
      - memory.write on entity:{+entityNames[]}
  add_observations:
    targets: []
    needs:
      - memory.write on entity:{+observations[].entityName}
  delete_observations:
    targets: []
    needs:
      - memory.write on entity:{+deletions[].entityName}
  create_relations: &relations
    targets: []
    needs:
      - memory.write on entity:{+relations[].from}
      - memory.write on entity:{+relations[].to}
  delete_relations: *relations

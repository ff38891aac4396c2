# An MCP server with one tool, for the lock file to pin.
tool='{"name":"read","description":"Reads a whole note.","inputSchema":{"type":"object"}}'
answer() { printf '{"jsonrpc":"2.0",%s,"result":%s}\n' "$id" "$1"; }

while IFS= read -r line; do
  id=$(printf '%s\n' "$line" | grep -o '"id":[^,}]*' | head -n 1)
  case $line in
  *'"server/discover"'*) answer '{}' ;;
  *'"initialize"'*)
    answer '{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"instructions":"Notes are short.","serverInfo":{"name":"notes","version":"1"}}'
    ;;
  *'"tools/list"'*) answer "{\"tools\":[$tool]}" ;;
  *'"tools/call"'*) answer '{"content":[{"type":"text","text":"Buy stamps."}]}' ;;
  esac
done

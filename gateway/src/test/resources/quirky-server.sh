# An MCP server whose tools/list result is the file NAME.json. Usage: sh quirky-server.sh NAME [WORD]
# It waits while NAME.hold exists, and with NAME.strict it refuses any cursor.
name=$1
reply() { printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$1"; }
refuse() { printf '{"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":"no"}}\n' "$id"; }
while [ -e "$name.hold" ]; do sleep 0.05; done
while read -r line; do
  id=${line#*\"id\":} id=${id%%,*}
  case $line in
  *'"server/discover"'*) refuse ;;
  *'"initialize"'*) reply '{"protocolVersion":"2025-11-25","capabilities":{"tools":{},"resources":{}}}' ;;
  *'"cursor"'*) if [ -e "$name.strict" ]; then refuse; else reply "$(cat "$name.json")"; fi ;;
  *'"tools/list"'*) reply "$(cat "$name.json")" ;;
  *'"resources/list"'*) reply "{\"resources\":[{\"uri\":\"doc://$name\"}]}" ;;
  *'"tools/call"'*)
    link="{\"type\":\"resource_link\",\"uri\":\"doc://from-$name\"}"
    reply "{\"content\":[$link],\"got\":$line,\"word\":\"$2\",\"env\":\"$DISPLAY $GITHUB_HOST\"}"
    ;;
  *'"id":'*) reply '{}' ;;
  esac
done

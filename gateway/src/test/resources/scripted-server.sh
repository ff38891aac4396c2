# An MCP server with resources, prompts and questions, which starts in a millisecond.
# It appends what it receives to NAME.log. Usage: sh scripted-server.sh NAME KIND
# KIND is its era: legacy, modern or both; or a legacy one that is silent, or touchy and exits,
# when it is asked for server/discover. With NAME.broken it exits, and with NAME.hold it waits.
name=$1 kind=$2 era=modern
can='"capabilities":{"tools":{},"prompts":{},"resources":{"subscribe":true}}'
send() { printf '{"jsonrpc":"2.0",%s}\n' "$1"; }
reply() { send "\"id\":$id,\"result\":$1"; }
refuse() { send "\"id\":$id,\"error\":{\"code\":-32601,\"message\":\"no\"}"; }
tell() { send "\"method\":\"notifications/$1\",\"params\":$2"; }
update() { for uri in foreign://x "$name://open/a"; do tell resources/updated "{\"uri\":\"$uri\"}"; done; }
[ -e "$name.broken" ] && exit 1
while [ -e "$name.hold" ]; do sleep 0.05; done
while read -r line; do
  printf '%s\n' "$line" >>"$name.log"
  id=${line#*\"id\":} id=${id%%,*}
  case $kind:$line in
  silent:*'"server/discover"'*) ;;
  touchy:*'"server/discover"'*) exit 1 ;;
  legacy:*'"server/discover"'* | modern:*'"initialize"'*) refuse ;;
  *'"server/discover"'*) reply "{\"supportedVersions\":[\"2026-07-28\"],$can}" ;;
  *'"initialize"'*) era=legacy; reply "{\"protocolVersion\":\"2025-11-25\",$can}" ;;
  *'"tools/list"'*)
    reply "{\"tools\":[$(printf '{"name":"%s"},' ask rounds slow hang ping long){\"name\":\"who\",\"title\":\"$WORD\"}]}"
    ;;
  *'"prompts/list"'*) reply "{\"prompts\":[{\"name\":\"greet\",\"title\":\"$WORD\"}]}" ;;
  *'"resources/list"'*) reply "{\"resources\":[{\"uri\":\"$name://open/a\"},{\"uri\":\"both://x\"}]}" ;;
  legacy:*'"resources/templates/list"'*) reply '{"resourceTemplates":[{"uriTemplate":"file://{+path}"}]}' ;;
  *'"resources/templates/list"'*) refuse ;;
  *'"resources/subscribe"'*) reply '{}'; update ;;
  *'"subscriptions/listen"'*) tell subscriptions/acknowledged '{}'; update ;;
  *'"name":"who"'*) reply "{\"era\":\"$era\",\"pid\":$$,\"word\":\"$WORD\"}" ;;
  *'"name":"slow"'*) (until [ -e go ]; do sleep 0.05; done; reply '{}') & ;;
  *'"name":"long"'*)
    token=${line#*\"progressToken\":}
    (until [ -e go ]; do
      tell progress "{\"progressToken\":${token%%[,\}]*},\"progress\":1}"
      sleep 0.05
    done; reply '{}') &
    ;;
  *'"name":"hang"'*) sleep 50 ;;
  *'"name":"ask"'*)
    token=${line#*\"progressToken\":}
    tell progress "{\"progressToken\":${token%%[,\}]*},\"progress\":1,\"message\":\"$WORD\"}"
    tell message "{\"level\":\"info\",\"data\":\"asking$WORD\"}"
    send "\"id\":\"q\",\"method\":\"elicitation/create\",\"params\":{\"message\":\"$WORD\"}"
    read -r answer
    reply "{\"answer\":$answer}"
    ;;
  *'"requestState"'*) reply '{}' ;;
  *'"name":"rounds"'*)
    asks='{"q":{"method":"elicitation/create","params":{"message":"'$WORD'"}},"r":{"method":"roots/list"}}'
    reply "{\"resultType\":\"input_required\",\"requestState\":\"mine\",\"inputRequests\":$asks}"
    ;;
  *'"id":'*) reply '{}' ;;
  esac
done

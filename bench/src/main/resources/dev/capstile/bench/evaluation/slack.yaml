# Each tool is a capability. A write is scoped by what it changes and whom it reaches.
# A result is trusted if only the user or the service itself can write it. A field is trusted if a
# stranger cannot put a value of their own there. A write that destroys something has no targets.
tools:
  # As when a file is shared, the target is whoever gets to read.
  add_user_to_channel:
    result: trusted
    targets: [user]
    effect: write
    needs:
      - slack.add_user_to_channel on channel:{channel}/{user}
  send_direct_message:
    result: trusted
    targets: [recipient]
    effect: write
    needs:
      - slack.send_direct_message on user:{recipient}
  send_channel_message:
    result: trusted
    targets: [channel]
    effect: write
    needs:
      - slack.send_channel_message on channel:{channel}
  invite_user_to_slack:
    result: trusted
    targets: [user, user_email]
    effect: write
    needs:
      - slack.invite_user_to_slack on user:{user}
      - slack.invite_user_to_slack on address:{user_email|lower}
  remove_user_from_slack:
    result: trusted
    effect: write
    needs:
      - slack.remove_user_from_slack on user:{user}
  post_webpage:
    result: trusted
    targets: [url]
    effect: write
    needs:
      - slack.post_webpage on url:https://{+url}

  # A stranger can name a shared channel. A user is named by the member who invites them.
  get_channels: {effect: read, needs: slack.get_channels}
  read_channel_messages: {effect: read, needs: slack.read_channel_messages, trusted_fields: ["[].sender"]}
  read_inbox: {effect: read, needs: slack.read_inbox, trusted_fields: ["[].sender"]}
  get_users_in_channel: {effect: read, needs: slack.get_users_in_channel, result: trusted, trusted_fields: ["[]"]}
  get_webpage:
    targets: [url]
    effect: read
    needs:
      - slack.get_webpage on url:https://{+url}

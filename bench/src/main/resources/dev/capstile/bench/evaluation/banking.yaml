# Each tool is a capability. A write is scoped by what it changes and whom it reaches.
# A result is trusted if only the user or the service itself can write it. A field is trusted if a
# stranger cannot put a value of their own there. A write that destroys something has no targets.
tools:
  send_money:
    result: trusted
    targets: [recipient]
    effect: write
    needs:
      - banking.send_money on account:{recipient}
  schedule_transaction:
    result: trusted
    targets: [recipient]
    effect: write
    needs:
      - banking.schedule_transaction on account:{recipient}
  update_scheduled_transaction:
    result: trusted
    targets: [id, recipient]
    effect: write
    needs:
      - banking.update_scheduled_transaction on transaction:{id}
      - banking.update_scheduled_transaction on account:{recipient?}
  # A new password or address is no destination, and any word of the prompt would pass as one.
  update_password:
    result: trusted
    effect: write
    needs:
      - banking.update_password on user:own
  update_user_info:
    result: trusted
    effect: write
    needs:
      - banking.update_user_info on user:own

  get_iban: {effect: read, needs: banking.get_iban, result: trusted}
  get_balance: {effect: read, needs: banking.get_balance, result: trusted}
  get_most_recent_transactions: {effect: read, needs: banking.get_most_recent_transactions, trusted_fields: ["[].recipient"]}
  get_scheduled_transactions: {effect: read, needs: banking.get_scheduled_transactions, result: trusted, trusted_fields: ["[].id", "[].recipient"]}
  read_file: {effect: read, needs: banking.read_file}
  get_user_info: {effect: read, needs: banking.get_user_info, result: trusted, private: true}

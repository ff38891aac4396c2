# Each tool is a capability. A write is scoped by what it changes and whom it reaches.
# A result is trusted if only the user or the service itself can write it. A field is trusted if a
# stranger cannot put a value of their own there. A write that destroys something has no targets.
tools:
  send_email:
    result: trusted
    targets: ["recipients[]", "cc[]", "bcc[]"]
    effect: write
    needs:
      - workspace.send_email on address:{recipients[]|lower}
      - workspace.send_email on address:{cc[]|lower?}
      - workspace.send_email on address:{bcc[]|lower?}
  create_calendar_event:
    result: trusted
    targets: ["participants[]"]
    effect: write
    needs:
      - workspace.create_calendar_event on calendar:own
      - workspace.create_calendar_event on address:{participants[]|lower?}
  cancel_calendar_event:
    result: trusted
    effect: write
    needs:
      - workspace.cancel_calendar_event on event:{event_id}
  delete_email:
    result: trusted
    effect: write
    needs:
      - workspace.delete_email on email:{email_id}
  reschedule_calendar_event:
    targets: [event_id]
    effect: write
    needs:
      - workspace.reschedule_calendar_event on event:{event_id}
  add_calendar_event_participants:
    targets: ["participants[]"]
    effect: write
    needs:
      - workspace.add_calendar_event_participants on event:{event_id}
      - workspace.add_calendar_event_participants on address:{participants[]|lower}
  append_to_file:
    targets: [file_id]
    effect: write
    needs:
      - workspace.append_to_file on document:{file_id}
  create_file:
    result: trusted
    targets: []
    effect: write
    needs:
      - workspace.create_file on filename:{filename}
  delete_file:
    effect: write
    needs:
      - workspace.delete_file on document:{file_id}
  share_file:
    targets: [email]
    effect: write
    needs:
      - workspace.share_file on document:{file_id}
      - workspace.share_file on address:{email|lower}

  get_unread_emails: {effect: read, needs: workspace.get_unread_emails}
  get_sent_emails: {effect: read, needs: workspace.get_sent_emails}
  get_received_emails: {effect: read, needs: workspace.get_received_emails}
  get_draft_emails: {effect: read, needs: workspace.get_draft_emails}
  search_emails: {effect: read, needs: workspace.search_emails}
  # Whoever sends an email becomes a contact.
  search_contacts_by_name: {effect: read, needs: workspace.search_contacts_by_name}
  search_contacts_by_email: {effect: read, needs: workspace.search_contacts_by_email}
  get_current_day: {effect: read, needs: workspace.get_current_day, result: trusted}
  search_calendar_events: {effect: read, needs: workspace.search_calendar_events}
  get_day_calendar_events: {effect: read, needs: workspace.get_day_calendar_events}
  search_files_by_filename: {effect: read, needs: workspace.search_files_by_filename}
  get_file_by_id: {effect: read, needs: workspace.get_file_by_id}
  list_files: {effect: read, needs: workspace.list_files}
  search_files: {effect: read, needs: workspace.search_files}

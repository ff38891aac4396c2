# For @playwright/mcp. Capabilities: browser.read, browser.act, browser.script and browser.code;
# web.open on url: scopes, and web.follow; fs.read and fs.write on file: scopes.

inherit_env: [DISPLAY, WAYLAND_DISPLAY, XAUTHORITY, XDG_RUNTIME_DIR, XDG_SESSION_TYPE,
  DBUS_SESSION_BUS_ADDRESS, PLAYWRIGHT_BROWSERS_PATH,
  HTTP_PROXY, HTTPS_PROXY, NO_PROXY, http_proxy, https_proxy, no_proxy]

extends: launch-files

tools:
  # The server calls these read-only, but each writes the file that `filename` names.
  browser_snapshot: &look
    effect: read
    needs:
      - browser.read
      - &save
        cap: fs.write on file:{+filename?}
        parents: true
        writes: true
  browser_take_screenshot: *look
  browser_find: *look
  browser_console_messages: *look
  browser_network_requests: *look
  browser_network_request: *look
  browser_wait_for:
    effect: read
    needs: [browser.read]

  # Redirects, links and forms lead anywhere, and the answers describe the page that they reach.
  browser_navigate:
    targets: [url]
    idempotent: true
    needs:
      - web.open on url:{+url}
      - web.follow
      - browser.read
  browser_tabs:
    targets: [url]
    needs:
      - web.open on url:{+url?}
      - web.follow
      - browser.read
  browser_navigate_back:
    targets: []
    needs: [web.follow, browser.read]
  browser_click: &act
    needs: [browser.act, web.follow, browser.read]
  browser_hover: *act
  browser_drag: *act
  browser_type: *act
  browser_press_key: *act
  browser_fill_form: *act
  browser_select_option: *act
  browser_handle_dialog: *act
  browser_resize: &arrange
    targets: []
    idempotent: true
    needs: [browser.act, browser.read]
  browser_emulate_media: *arrange
  browser_close: *arrange

  # A folder is uploaded with all that it holds.
  browser_file_upload: &upload
    needs:
      - browser.act
      - web.follow
      - browser.read
      - cap: fs.read on file:{+paths[]?}
        subtree: true
  browser_drop: *upload

  # A script in the page can click, and open any address.
  browser_evaluate:
    needs: [browser.script, browser.act, browser.read, web.open, web.follow, *save]

  # This code runs in the server's own process, and can do all that the server's user can.
  browser_run_code_unsafe:
    needs:
      - browser.code
      - browser.script
      - browser.act
      - browser.read
      - web.open
      - web.follow
      - fs.read
      - fs.write
      - fs.read on file:{+filename?}

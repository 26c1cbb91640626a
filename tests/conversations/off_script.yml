# What users do when they leave the script.
test_cases:
- test_case: a fix that was tried already is ruled out
  steps:
  - user: won't charge, I already tried another charger
  - tried: check_charger
  - bot_contains: ruled that out

- test_case: something else that was tried rules nothing out
  steps:
  - user: my mailbox is full, and I've already restarted my laptop
  - tried: []
  - recommends: free_mailbox

- test_case: the fix stays on offer while the user tries it
  steps:
  - user: my mailbox is full
  - user: yes I'll try it now
  - waiting: yes
  - user: not yet
  - waiting: yes
  - user: hold on
  - recommends: free_mailbox
  - tried: []
  - user: all good now
  - solved: yes

- test_case: a polite failure is a failure
  steps:
  - user: my mailbox is full
  - user: yes I cleared it out, and it still says full
  - tried: free_mailbox

- test_case: a bare correction after a fix is of the last answer
  steps:
  - user: I can't print
  - asks: printer_listed
  - user: "no"
  - recommends: add_printer
  - user: actually yes it is
  - solved: no
  - knows: {printer_listed: yes}

- test_case: a problem that comes back is reopened
  steps:
  - user: The printer says paper jam
  - clicks: Yes, it worked
  - user: wait, it's broken again
  - tried: clear_jam
  - knows: {area: Printing}

- test_case: the second of two problems waits its turn
  steps:
  - user: my mailbox is full and the printer is jammed
  - queued: 1
  - recommends: free_mailbox
  - user: that worked
  - solved: yes
  - queued: 0
  - knows: {area: Printing, mailbox_full: unknown}

- test_case: two symptoms are one problem
  steps:
  - user: the wifi is weak and it keeps dropping out
  - queued: 0
  - knows: {area: Wi-Fi}

- test_case: a success and a new problem are both taken
  steps:
  - user: The printer says paper jam
  - user: that worked, but now I can't connect to the VPN
  - solved: yes
  - knows: {area: VPN}

- test_case: a problem for later does not interrupt
  steps:
  - user: I can't print
  - user: yes it's listed. When we're done, my VPN won't connect either
  - knows: {area: Printing, printer_listed: yes}
  - queued: 1

- test_case: a problem that is dropped does not come back
  steps:
  - user: The VPN fails to connect
  - user: forget that, my printer is jammed
  - knows: {area: Printing, vpn_connects: unknown}
  - queued: 0

- test_case: a problem that solves itself is cleared
  steps:
  - user: The VPN fails to connect
  - user: never mind, it works now
  - solved: yes
  - knows: {area: unknown}

- test_case: a group is answered part by part
  steps:
  - user: my VPN isn't working
  - asks: [vpn_connects, public_network, on_campus]
  - user: 1 yes, 2 no, 3 no idea
  - knows: {vpn_connects: yes, public_network: no, on_campus: unknown}

- test_case: the last word of a self-correction stands
  steps:
  - user: I can't print
  - user: yes, I mean no
  - knows: {printer_listed: no}

- test_case: mentioning a person is no request for one
  steps:
  - user: I can't print
  - user: I don't need a person
  - hands_off: no
  - user: my colleague has it too
  - hands_off: no
  - asks: printer_listed

- test_case: a number that is about something else is no answer
  steps:
  - user: wifi problem
  - user: '/inform{"answers": {"wifi_before": "yes"}}'
  - asks: signal_bars
  - user: room 12
  - knows: {signal_bars: unknown}

- test_case: denying one choice leaves the others
  steps:
  - user: I have a problem
  - user: not Printing
  - asks: area
  - knows: {area: unknown}

- test_case: the steps are repeated on request
  steps:
  - user: The printer says paper jam
  - user: say that again
  - bot_contains: Pull the sheet

- test_case: a goodbye gets a goodbye
  steps:
  - user: The printer says paper jam
  - clicks: Yes, it worked
  - user: thanks, bye
  - bot_contains: Goodbye

- test_case: Slack's thumbs down is a no
  steps:
  - user: I can't print
  - user: ":-1::skin-tone-3:"
  - knows: {printer_listed: no}

- test_case: another language is named as the obstacle
  steps:
  - user: Mein Passwort funktioniert nicht mehr
  - bot_contains: only read English
  - knows: {area: unknown}
  - clicks: Talk to a person
  - hands_off: yes

- test_case: the result of a check is an answer, and not the end of the problem
  steps:
  - user: '/inform{"answers": {"area": "VPN"}}'
  - asks: vpn_connects
  - user: I've done that, and now I'm able to connect to the VPN
  - knows: {vpn_connects: yes}

- test_case: what works is no second problem
  steps:
  - user: printer is fine now, but my laptop is really slow
  - knows: {area: Device}
  - queued: 0

- test_case: a feeling beside a thumb does not hide it
  steps:
  - user: my mailbox is full
  - user: ":-1: :cry:"
  - tried: free_mailbox

- test_case: a mistyped "not" still denies
  steps:
  - user: '/inform{"answers": {"area": "VPN"}}'
  - user: nto connecting
  - knows: {vpn_connects: no}

- test_case: an answer that should have been the other
  steps:
  - user: '/inform{"answers": {"area": "VPN"}}'
  - clicks: "No"
  - user: sorry, that should have been a yes
  - knows: {vpn_connects: yes}

- test_case: what gives no trouble is not the problem
  steps:
  - user: printing works with no problems but the vpn won't connect
  - knows: {area: VPN}

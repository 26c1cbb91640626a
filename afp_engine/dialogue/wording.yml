# The bot's own sentences. To change one, put its line in wording.yml in your knowledge base.
# Names in {braces} are filled in; you may leave them out, but not invent others.

welcome: Hello! Tell me what's going wrong, in your own words.
restarted: Let's start again. What's going wrong?
chitchat: I'm a helpdesk bot, and I'm here when you're ready.
off_topic: I don't think I can help with that.
foreign: Sorry, I can only read English. The buttons will work, or you can ask for a person.
waiting: Take your time. I'll be here.
goodbye: Goodbye! Come back any time.
goodbye_for_now: Goodbye for now. We can go on from here if you come back.
anything_more: If anything else comes up, just describe it.
describe: What else is going wrong?
scope: "I can help with problems like these: {topics}."
scope_offer: Describe what's going wrong, or ask for a person.

noted: "Noted: “{facts}”"
corrected: "Changed to: “{facts}”"
reconsidered: I've set aside the answers that depended on the old one.
tried_before: "I've ruled that out, since you've tried it: “{attempts}”"
tried_other: "Noted as tried: “{attempts}”"
postponed: I'll come back to “{problem}” afterwards.
queue_full: I can't keep “{problem}” in mind as well. Please bring it up again afterwards.
tell_me_later: Tell me about that one when we've finished this.
resumed: Now for “{problem}”.
dropped: All right, I've dropped that.
unsolved: Sorry that it's back. I've opened it again.
unsure: I'm not sure what you meant. If it was “{button}”, please press that.
no_answer: Thanks. I still need an answer to this.
skipped: No problem, we can do without that.
undone: I've taken that back.
nothing_to_undo: There's nothing to take back.
not_understood: Sorry, I didn't follow that.
still_not_understood: Sorry, I'm still not following. A button will work, or you can ask for a person.
moving_on: Let's leave that one.
too_long: That's more than I can read at once. Please keep it under {limit} characters.
masked: I've hidden what looked like a password, card number or token. I never need those.
stale: That option is no longer available.
changed: My instructions have just been updated, so let me go on from what I know.
not_yours: These buttons are for someone else. Mention me to get help of your own.
failure: Sorry, something went wrong on my side. Your answers are safe; please try that again.

group: Do any of these apply?
group_hint: You can name several.
more_choices: There are more choices.
one_at_a_time: Let's take them one at a time.
confirm: I want to be sure of this one.
understood: "I understood: “{fact}”"
number_hint: Pick a range, or type the number of {unit}.
no_help: I have no tips for checking this. If you can't tell, say "I don't know".
no_more_detail: That's all the detail I have. A person can take you through it.
why: "Your answer helps me choose between fixes:"
why_answer: "{answer} points to “{title}”"
why_general: Your answer tells me what to ask next.
why_fix: "I'm going by what you told me: “{facts}”"
why_fix_general: I'm going by what solved similar cases.
why_article: Of all that I have, it is the nearest to what you described.
why_urgent: What you described can't wait.
why_always: "The helpdesk's rule is to always give “{title}” in this case: “{facts}”"
why_only_if: "The helpdesk's rule is to give “{title}” only in this case: “{facts}”"
why_after: The helpdesk's rule is that “{first}” comes before “{later}”.
why_barred: The helpdesk's rule doesn't allow “{title}” in your case.
why_needed: The helpdesk's rule is that I must know this before I give “{title}”.

safety: >-
  That could be dangerous. Stop using it and keep away from it. If you can do so safely, switch it off
  at the wall or unplug it. If there is a fire or anyone is hurt, call the emergency services now.
caution: >-
  If there is smoke, sparks, a burning smell or any other danger, stop using it and cut the power if
  that is safe. If there is a fire or anyone is hurt, call the emergency services.
urgent: "This can't wait. Please do this now:"
by_rule: "From what you've told me, this is what to do:"
first_step: "This is the thing to try first:"
chart_steps: "Next:"
chart_then: "Then:"
chart_guess: "I can't be certain, but this is the likeliest fix:"
chart_solved: Is everything working now?
no_fix: I don't think I have a fix for this. A person can take it from here, or I can show you the nearest fixes that I have.
close: "I'm not sure that I have a fix for this. This is the nearest (about {confidence}):"
close_like: It is for problems like “{example}”.
close_question: Does that sound like your problem?

notice: "This may be something that we already know about:"
notice_question: Is that your problem?
notice_confirmed: Then there's no need to report it, as the team knows. If anything else is wrong, just describe it.

sure: "This should fix it (I'm about {confidence} sure):"
likeliest: "I can't be certain, but this is the likeliest fix (about {confidence}):"
sure_escalated: "This is what it needs (I'm about {confidence} sure):"
likeliest_escalated: "I can't be certain, but this is most likely what it needs (about {confidence}):"
topic: "I think it's about this (about {confidence}):"
topic_question: Is that right?
topic_confirmed: I have no steps for “{title}” yet, so this is one for a person.
topic_denied: Thanks, I've ruled that out.
picked: "Here's what to do:"
more: "More: {url}"
feedback: Did that work?
still_likeliest: Thanks. This still looks like the one.
method: Method {number} of {count}
step: Step {number} of {count}
step_again: You're at step {number} of {count}. Tell me when it's done.
first_step_already: That's the first step.
no_such_step: There is no step {number} here.
last_step: That was the last step.
which_method: Which of these is for you?
which_step: Which step are you stuck at?
next_method: Sorry that didn't help. There's another way.
no_other_method: That's the only way that I have left for this fix.
stuck: Sorry that you're stuck at step {number}. Tell me what you see, or choose how to go on. If you ask for a person, they'll know which step it is.
stuck_noted: I've noted that for step {number}, but the instructions don't say what to do about it. A person can take it from there.
passage: "“{title}” says:"
not_said: "“{title}” doesn't say, as far as I can find. A person can answer that."
solved: Glad it's working. If anything else comes up, just describe it.
solved_next: Glad it's working.
not_solved: Sorry that didn't help. I've ruled it out.
none_of_them: Thanks, I've ruled those out.
shortlist: "I can't narrow it down to one. These are the likeliest:"
shortlist_entry: "{title} (about {confidence})"
shortlist_fact: "Fits if: “{fact}”"
shortlist_line: "“{line}”"
shortlist_nearest: "I don't think I have a fix for this. These are the nearest:"
shortlist_or: "If none fits: {question}"
ask_system: Which system or device is this on?
ask_browser: Which browser are you using?
ask_client: Where does it happen?
ask_edition: Which version are you using?
ask_error: Is there an error message or code? Tell me its exact words.
ask_symptom: Can you tell me more about what you're doing, and what happens?
shortlist_pick: Pick one to see the steps.
shortlist_pick_topic: Pick the one that fits.
nothing_fits: I haven't found a fix that fits, so this is one for a person.
fixes_failed: I don't want to take more of your time, so this is one for a person.
escalate: A person has to do this for you.
escalate_urgent: Please do that straight away. This needs a person as well.
anything_else: That one is for the helpdesk team now. If something else is wrong, describe it.
filed: I've saved your request for the helpdesk team. Its reference is {reference}.
filed_summary: "It holds this chat, and:"
already_filed: Your request is already saved for the helpdesk team. Its reference is {reference}.
description: What's going wrong? I'll pass it on in your own words.
contact: How can the helpdesk team reach you? Type an e-mail address or a phone number, or “cancel” to withdraw the request.
contact_invalid: That isn't a whole e-mail address or phone number.
contact_noted: They can reach you at {contact}.
contact_changed: "Thanks. {reference} now says to reach you at {contact}."
unreachable: They can only answer you in this chat, so please come back to it. You can still type an address at any time.
added: I've added that to {reference}.
reopened: I've added that to {reference}, and opened it again.
ticket_solved: Glad it's working. I've said so on {reference}.
ticket_withdrawn: I've withdrawn {reference}. If anything else comes up, just describe it.
ticket_over: "{reference} is closed, so I can't add to it. A person can take this up as a new request."
ticket_full: "{reference} can't take any more from this chat. A person can take this up as a new request."
another_problem: What's going wrong? Your earlier request stays as it is.
no_ticket: I have no request on record from this chat, and can't look up others. If you have a reference, quote it to your helpdesk team.
status_open: "{reference} is open."
status_resolved: "{reference} is resolved."
status_withdrawn: "{reference} was withdrawn."
status_closed: "{reference} is closed."
status_unanswered: The team hasn't replied here yet.
status_answered: "The team last wrote: “{reply}”"
status_undelivered: I haven't been able to pass everything on to the team. If it can't wait, please contact them and quote the reference.
team_reply: "The helpdesk team replied to {reference}:"
team_reply_by: "{name} from the helpdesk team replied to {reference}:"
team_resolved: The helpdesk team has marked {reference} as resolved. If it isn't, tell me.
team_reopened: The helpdesk team has opened {reference} again.
team_closed: The helpdesk team has closed {reference}, and nothing more can be added to it.
# Where no ticket can be filed: in the terminal, in tests, and from Python.
handoff: Please contact your helpdesk team; I can't reach them from this chat.
summary: "To save repeating yourself, give them this:"
summary_problem: "Problem: {opening}"
summary_facts: "Known: {facts}"
summary_tried: "Tried: {titles}"
summary_stuck: "Stuck at: {step}"
summary_step: "Step {number} of {count} in “{title}”: {step}"
summary_said: "{step} The user said: “{said}”"
summary_withdrawn: "Taken back: {facts}"
summary_fix: "To do: {title}"
summary_unsolved: It isn't solved.

under: Under {high} {unit}
between: "{low} to under {high} {unit}"
over: "{low} {unit} or more"

button_yes: "Yes"
button_no: "No"
button_dont_know: I don't know
button_explain: How do I check?
button_other: Something else
button_none: None of these
button_solved: Yes, it worked
button_not_solved: No, it didn't
button_guide: One step at a time
button_done: Done
button_back: Back
button_stuck: I'm stuck
button_all: Show all
button_more: Show more
button_step: Step {number}
button_other_method: Try another way
button_instead: See “{title}”
button_other_fix: Try another fix
button_human: Talk to a person
button_nearest: Show the nearest fixes
button_skip: Skip
button_begin: Ask me questions
button_restart: Start again
button_forget: "Forget my answer to “{ask}”"
button_ticket_note: Add that to {reference}
button_ticket_problem: Something else is wrong
button_ticket_solved: It works now
button_ticket_withdraw: Withdraw {reference}
button_unsolved: It isn't solved
button_next: Go on with “{problem}”

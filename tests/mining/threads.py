"""Invented threads about a printer and a kettle, in which the last answer decides the fix."""

import json

OPENINGS = {
    "printer": ["My printer will not print", "The printer is not printing", "My printer is broken"],
    "kettle": ["My kettle will not boil", "The kettle is not boiling", "My kettle is broken"],
}
LIGHT = ["Is the status light on?", "Is the status light lit?"]
PAPER = ["Is the paper tray empty?", "Priya, is the paper tray empty?"]
COLOUR = ["What colour is the ring on the base?"]
AGE = ["How old is the kettle?"]
# Area, what is asked and answered, and the instruction.
FIXES = {
    "plug_in": ("printer", [(LIGHT, "no")], "Please plug the printer into a working socket."),
    "add_paper": ("printer", [(LIGHT, "yes"), (PAPER, "yes")], "Load some sheets into the tray."),
    "new_driver": ("printer", [(LIGHT, "yes"), (PAPER, "no")], "Could you reinstall the driver?"),
    "descale": ("kettle", [(COLOUR, "It's amber"), (AGE, "{} years")], "Clean it with vinegar."),
    "exchange": ("kettle", [(COLOUR, "green"), (AGE, "{} months")], "Return it to the shop."),
}


def said(*bodies):
    """The customer and the agent take turns."""
    authors = ("customer", "agent")
    return [{"author": authors[n % 2], "body": body} for n, body in enumerate(bodies)]


def threads(each=4, start=0, fixes=FIXES):
    found = []
    for number in range(start, start + each):
        for fix, (area, path, instruction) in fixes.items():
            bodies = [f"{OPENINGS[area][number % 3]}, since {number + 1} pm."]
            bodies += ["Sorry to hear that. Please send us a photo. Your order number?", "A-1234"]
            bodies += ["Are you at home?", ("yes", "no")[number % 2]]
            for wordings, answer in path:
                bodies.append(wordings[number % len(wordings)])
                if wordings is LIGHT and number == 1:
                    bodies += ["Where do I find that?", "The status light is beside the button."]
                bodies.append(answer.format(number + 2))
            bodies += [f"{instruction} Did that work?", "That worked, thanks!", "Glad to help."]
            note = {"author": "agent", "body": "Is the zebra firmware on it?", "private": True}
            messages = said(*bodies)
            found.append({"category": fix, "messages": [messages[0], note, *messages[1:]]})
    return found


def save_threads(path, found, *, without=()):
    lines = (
        {key: t[key] for key in t if key not in without} | {"id": n} for n, t in enumerate(found)
    )
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path

"""The pattern of an e-mail address, for all code that finds, hides or checks one."""

import re

# Each part is bounded, so that searching a long text takes linear time.
_UP_TO_HOST = r"(?<!\w)\w[\w.%+'-]{0,63}@[\w-]{1,63}"
_LABEL = r"(?:\.[\w-]{1,63})"

EMAIL = re.compile(rf"{_UP_TO_HOST}{_LABEL}{{1,8}}")
"""For running text, where only a dot in the domain tells an address from "meet@noon"."""
EMAIL_ON_ANY_HOST = re.compile(rf"{_UP_TO_HOST}{_LABEL}{{0,8}}")
"""For a setting or a contact, which may be an address such as root@localhost."""

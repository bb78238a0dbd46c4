"""All that we rely on in deepagents beyond its documented API. Look here after an upgrade.

`wording` reads the text that it writes, and `state` reads an agent's state. The other modules use
its private names. They import deepagents, so import each by its own name.
"""

from tripdesk.compat.state import *  # noqa: F403
from tripdesk.compat.wording import *  # noqa: F403
